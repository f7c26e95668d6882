package store

import (
	"encoding/json"
	"time"

	"github.com/klauspost/compress/snappy"
)

// DictionaryKind tells ontologies and word lists from thesauruses.
type DictionaryKind string

// Dictionary is one version of an ontology, a word list or a thesaurus.
type Dictionary struct {
	ID string `json:"-"`
	// SchoolID is empty for one that came with the server, which every school can use.
	SchoolID string         `json:"-"`
	Kind     DictionaryKind `json:"kind"`
	Name     string         `json:"name"`
	Version  string         `json:"version"`
	Entries  int            `json:"entries" doc:"The number of concepts or words."`
	Bytes    int            `json:"bytes"`
	BuiltIn  bool           `json:"built_in"`
	// Predicates adds to an ontology's standard vocabulary.
	Predicates map[string]string `json:"predicates,omitempty"`
	CreatedBy  string            `json:"created_by"`
	CreatedAt  time.Time         `json:"created_at"`
	Latest     bool              `json:"latest"`
}

// dictionaryQuery selects the dictionaries of kind $2 that school $1 can use.
const dictionaryQuery = `SELECT id, school_id, kind, name, version, entries, bytes, built_in, predicates, created_by, created_at,
	NOT EXISTS (SELECT 1 FROM dictionaries later WHERE later.school_id IN ('', $1) AND later.kind = d.kind AND later.name = d.name AND later.position > d.position)
	FROM dictionaries d WHERE school_id IN ('', $1) AND kind = $2`

func (d *Dictionary) fields() []any {
	return []any{&d.ID, &d.SchoolID, &d.Kind, &d.Name, &d.Version, &d.Entries, &d.Bytes, &d.BuiltIn, plainJSON{&d.Predicates}, &d.CreatedBy, millis{&d.CreatedAt}, &d.Latest}
}

// SaveDictionary stores a version, if it is new, and makes it the latest.
func (tx *Tx) SaveDictionary(d Dictionary, content []byte) error {
	predicates, err := json.Marshal(d.Predicates)
	if err != nil {
		return err
	}
	position, err := one(tx, itself[int64], `SELECT COALESCE(MAX(position), 0) + 1 FROM dictionaries WHERE kind = $1 AND name = $2`, d.Kind, d.Name)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO dictionaries (id, school_id, kind, name, version, position, entries, bytes, built_in, predicates, created_by, created_at, content)
		VALUES `+placeholders(0, 13)+overwriting("school_id, kind, name, version", "position"),
		d.ID, d.SchoolID, d.Kind, d.Name, d.Version, position, d.Entries, d.Bytes, d.BuiltIn, string(predicates), d.CreatedBy, d.CreatedAt, snappy.Encode(nil, content))
}

// Dictionary finds a version that a school can use, or the latest if version is empty.
func (tx *Tx) Dictionary(schoolID string, kind DictionaryKind, name, version string) (Dictionary, error) {
	return one(tx, (*Dictionary).fields, dictionaryQuery+` AND name = $3 AND $4 IN ('', version) ORDER BY position DESC, version LIMIT 1`, schoolID, kind, name, version)
}

// Dictionaries lists every version of a kind that a school can use, by name, the latest first.
func (tx *Tx) Dictionaries(schoolID string, kind DictionaryKind, w Window) ([]Dictionary, error) {
	return all(tx, (*Dictionary).fields, dictionaryQuery+` ORDER BY name, position DESC, version`+w.sql(), schoolID, kind)
}

// DictionaryContent returns a version's file.
func (tx *Tx) DictionaryContent(d Dictionary) ([]byte, error) {
	content, err := one(tx, itself[[]byte], `SELECT content FROM dictionaries WHERE id = $1`, d.ID)
	if err != nil {
		return nil, err
	}
	return snappy.Decode(nil, content)
}

// DeleteDictionary reports false if a paper uses the version.
func (tx *Tx) DeleteDictionary(d Dictionary) (bool, error) {
	return tx.changes(`DELETE FROM dictionaries WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM paper_dictionaries WHERE dictionary_id = $1)`, d.ID)
}
