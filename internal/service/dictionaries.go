package service

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"zhubi/dictionaries"
	"zhubi/internal/exam"
	"zhubi/internal/packfile"
	"zhubi/internal/problem"
	"zhubi/internal/store"
	"zhubi/nlp/cilin"
	"zhubi/ontology"
)

// Dictionary is one version of an ontology, a word list or a thesaurus.
type Dictionary = store.Dictionary

// DictionaryKind tells ontologies and word lists from thesauruses.
type DictionaryKind = store.DictionaryKind

// The kinds. A word list is an ontology without links.
const (
	OntologyKind  DictionaryKind = "ontology"
	ThesaurusKind DictionaryKind = "thesaurus"
)

// The default thesaurus is the one named "cilin" if there is one, and otherwise the built-in core.
const (
	FullThesaurus = "cilin"
	coreThesaurus = "core"
)

// NewDictionary is a file to add.
type NewDictionary struct {
	Kind    DictionaryKind
	Name    string
	Content []byte
	// Predicates maps a predicate's IRI or local name to the word for one of [ontology.Relations].
	Predicates map[string]string
}

// Prepare puts the built-in dictionaries into the database, where they stay for the exams that use them, and loads what
// grading needs. Installed is the full Cilin from the data folder, or nil.
func (s *Service) Prepare(ctx context.Context, installed []byte) error {
	if err := s.prepareModel(ctx); err != nil {
		return err
	}
	files := []NewDictionary{{Kind: ThesaurusKind, Name: coreThesaurus, Content: []byte(dictionaries.Thesaurus)}}
	names, err := fs.Glob(dictionaries.Ontologies, "*/*.ttl")
	for _, name := range names {
		content, readErr := fs.ReadFile(dictionaries.Ontologies, name)
		err = errors.Join(err, readErr)
		files = append(files, NewDictionary{Kind: OntologyKind, Name: strings.TrimSuffix(path.Base(name), ".ttl"), Content: content})
	}
	if installed != nil {
		files = append(files, NewDictionary{Kind: ThesaurusKind, Name: FullThesaurus, Content: installed})
	}
	for _, file := range files {
		err = errors.Join(err, s.seed(ctx, file))
	}
	if err == nil {
		_, err = s.toolkitFor(ctx, Settings{})
	}
	return err
}

func (s *Service) seed(ctx context.Context, file NewDictionary) error {
	d, err := s.describe(file, "zhubi")
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Dictionary(d.Kind, d.Name, d.Version); !errors.Is(err, store.ErrNotFound) {
			return err
		}
		return tx.SaveDictionary(d, file.Content)
	})
}

// describe reads a file, to refuse a bad one and to learn its version.
func (s *Service) describe(file NewDictionary, by string) (Dictionary, error) {
	d := Dictionary{Kind: file.Kind, Name: file.Name, Bytes: len(file.Content), CreatedBy: by, CreatedAt: s.now(), Latest: true}
	if file.Kind == ThesaurusKind {
		thesaurus, err := cilin.Read(bytes.NewReader(file.Content), file.Name)
		if err != nil {
			return d, badDictionary.with(file.Name, err.Error())
		}
		d.Version, d.Entries, d.BuiltIn = thesaurus.Version(), thesaurus.Len(), file.Name == coreThesaurus
		return d, nil
	}
	pack, err := readPack(file)
	if err == nil {
		err = exam.ValidateOntology(pack, file.Name)
	}
	if err != nil {
		return d, err
	}
	d.Version, d.Entries, d.BuiltIn = pack.Version, ontology.New(pack).Len(), slices.Contains(ontology.BundledNames(), file.Name)
	d.Predicates = file.Predicates
	return d, nil
}

func readPack(file NewDictionary) (*ontology.Pack, error) {
	mapping := ontology.Predicates{}
	for predicate, meaning := range file.Predicates {
		if err := mapping.Set(predicate + "=" + meaning); err != nil {
			return nil, badDictionary.with(file.Name, err.Error())
		}
	}
	// The reader takes a pack's name from a file's, without the extension.
	pack, err := packfile.Read(file.Name+".", bytes.NewReader(file.Content), mapping)
	if problem, ok := errors.AsType[problem.Problem](err); ok && problem.File == file.Name+"." {
		problem.File = file.Name
		err = problem
	}
	return pack, err
}

// AddDictionary is for experts. It makes the file the latest version of its name; no exam changes until it is regraded.
func (s *Service) AddDictionary(ctx context.Context, a Actor, file NewDictionary) (Dictionary, error) {
	err := firstError(a.Require(Expert), checkName("name", file.Name, true), checkFile(file.Content))
	switch {
	case err != nil:
		return Dictionary{}, err
	case file.Kind != OntologyKind && file.Kind != ThesaurusKind:
		return Dictionary{}, badChoice.with("kind", "ontology, thesaurus")
	case strings.ContainsAny(file.Name, `@/\,`) || file.Name != strings.TrimSpace(file.Name):
		return Dictionary{}, badDictionaryName.with()
	}
	release, err := s.heavy.take(ctx)
	if err != nil {
		return Dictionary{}, err
	}
	defer release()
	d, err := s.describe(file, a.signature())
	if err != nil {
		return Dictionary{}, err
	}
	if d.BuiltIn {
		return Dictionary{}, builtIn.with(d.Name)
	}
	return write(ctx, s, a, "", func(tx *store.Tx) (Dictionary, error) { return d, tx.SaveDictionary(d, file.Content) })
}

func checkFile(content []byte) error {
	if len(content) > MaxFileBytes {
		return tooLarge.with("file", MaxFileBytes>>20)
	}
	return nil
}

// Dictionaries lists every version of a kind by name, the latest first.
func (s *Service) Dictionaries(ctx context.Context, a Actor, kind DictionaryKind, page Page) (List[Dictionary], error) {
	if err := a.Require(Teacher, Expert); err != nil {
		return List[Dictionary]{}, err
	}
	return pageOf(page, func(w store.Window) ([]Dictionary, error) { return s.db.Peek(ctx).Dictionaries(kind, w) })
}

// findDictionary takes NAME for the latest version, or NAME@VERSION.
func findDictionary(tx *store.Tx, kind DictionaryKind, reference string) (Dictionary, error) {
	name, version, _ := strings.Cut(reference, "@")
	d, err := tx.Dictionary(kind, name, version)
	return d, noDictionary.ifMissing(err, reference)
}

// DictionaryFile returns a version, named NAME or NAME@VERSION, with its file as it was added.
func (s *Service) DictionaryFile(ctx context.Context, a Actor, kind DictionaryKind, reference string) (Dictionary, []byte, error) {
	if err := a.Require(Teacher, Expert); err != nil {
		return Dictionary{}, nil, err
	}
	return s.dictionaryFile(ctx, kind, reference)
}

func (s *Service) dictionaryFile(ctx context.Context, kind DictionaryKind, reference string) (d Dictionary, content []byte, err error) {
	err = s.db.Read(ctx, func(tx *store.Tx) (err error) {
		if d, err = findDictionary(tx, kind, reference); err == nil {
			content, err = tx.DictionaryContent(d)
		}
		return err
	})
	return d, content, err
}

// DeleteDictionary is for experts. It deletes one version, named NAME or NAME@VERSION, unless an exam uses it.
func (s *Service) DeleteDictionary(ctx context.Context, a Actor, kind DictionaryKind, reference string) error {
	if err := a.Require(Expert); err != nil {
		return err
	}
	return errorOf(write(ctx, s, a, "", func(tx *store.Tx) (none, error) {
		d, err := findDictionary(tx, kind, reference)
		if err != nil {
			return none{}, err
		}
		if d.BuiltIn && d.Latest {
			return none{}, builtIn.with(d.Name)
		}
		deleted, err := tx.DeleteDictionary(d)
		if err == nil && !deleted {
			err = inUse.with(reference)
		}
		return none{}, err
	}))
}

var (
	noDictionary      = refusal{NotFound, "dictionary_not_found", "there is no ontology or thesaurus %q", "没有名为“%s”的本体或词库"}
	badDictionary     = refusal{Invalid, "bad_dictionary", "%s: %s", "“%s”无法读取：%s"}
	badDictionaryName = refusal{Invalid, "bad_name", "the name must have no @, slash or comma, and no space at either end", "名称不能包含 @、斜杠或逗号，首尾不能有空格"}
	builtIn           = refusal{Conflict, "built_in", "%q is built in, and cannot be replaced or deleted; use another name", "“%s”是内置的，不能替换或删除，请换一个名称"}
	inUse             = refusal{Conflict, "version_in_use", "an exam uses %q; regrade it with another version first", "有考试正在使用“%s”，请先改用其他版本并重新评分"}
)
