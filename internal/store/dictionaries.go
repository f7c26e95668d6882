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
	Kind    DictionaryKind `json:"kind"`
	Name    string         `json:"name"`
	Version string         `json:"version"`
	Entries int            `json:"entries" doc:"The number of concepts or words."`
	Bytes   int            `json:"bytes"`
	BuiltIn bool           `json:"built_in"`
	// Predicates adds to an ontology's standard vocabulary.
	Predicates map[string]string `json:"predicates,omitempty"`
	CreatedBy  string            `json:"created_by"`
	CreatedAt  time.Time         `json:"created_at"`
	Latest     bool              `json:"latest"`
}

// ID is unique to the version.
func (d Dictionary) ID() string { return string(d.Kind) + "/" + d.Name + "@" + d.Version }

const dictionaryColumns = `kind, name, version, entries, bytes, built_in, predicates, created_by, created_at,
	NOT EXISTS (SELECT 1 FROM dictionaries later WHERE later.kind = d.kind AND later.name = d.name AND later.position > d.position)`

func (d *Dictionary) fields() []any {
	return []any{&d.Kind, &d.Name, &d.Version, &d.Entries, &d.Bytes, &d.BuiltIn, plainJSON{&d.Predicates}, &d.CreatedBy, millis{&d.CreatedAt}, &d.Latest}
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
	return tx.exec(`INSERT INTO dictionaries (id, kind, name, version, position, entries, bytes, built_in, predicates, created_by, created_at, content)
		VALUES `+placeholders(0, 12)+overwriting("id", "position"),
		d.ID(), d.Kind, d.Name, d.Version, position, d.Entries, d.Bytes, d.BuiltIn, string(predicates), d.CreatedBy, d.CreatedAt, snappy.Encode(nil, content))
}

// Dictionary finds a version, or the latest if version is empty.
func (tx *Tx) Dictionary(kind DictionaryKind, name, version string) (Dictionary, error) {
	return one(tx, (*Dictionary).fields, `SELECT `+dictionaryColumns+` FROM dictionaries d
		WHERE kind = $1 AND name = $2 AND $3 IN ('', version) ORDER BY position DESC, version LIMIT 1`, kind, name, version)
}

// Dictionaries lists every version of a kind by name, the latest first.
func (tx *Tx) Dictionaries(kind DictionaryKind, w Window) ([]Dictionary, error) {
	return all(tx, (*Dictionary).fields, `SELECT `+dictionaryColumns+` FROM dictionaries d WHERE kind = $1 ORDER BY name, position DESC, version`+w.sql(), kind)
}

// DictionaryContent returns a version's file.
func (tx *Tx) DictionaryContent(d Dictionary) ([]byte, error) {
	content, err := one(tx, itself[[]byte], `SELECT content FROM dictionaries WHERE id = $1`, d.ID())
	if err != nil {
		return nil, err
	}
	return snappy.Decode(nil, content)
}

// DeleteDictionary reports false if a paper uses the version.
func (tx *Tx) DeleteDictionary(d Dictionary) (bool, error) {
	return tx.changes(`DELETE FROM dictionaries WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM paper_dictionaries WHERE dictionary_id = $1)`, d.ID())
}
