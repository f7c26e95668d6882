package dictionaries

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	builtin "zhubi/dictionaries"
	"zhubi/internal/exam"
	"zhubi/internal/packfile"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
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
	CoreThesaurus = "core"
)

// NewDictionary is a file to add.
type NewDictionary struct {
	Kind    DictionaryKind
	Name    string
	Content []byte
	// Predicates maps a predicate's IRI or local name to the word for one of [ontology.Relations].
	Predicates map[string]string
}

func (s *Service) seed(ctx context.Context, file NewDictionary) error {
	d, err := s.describe(file, "zhubi")
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Dictionary("", d.Kind, d.Name, d.Version); !errors.Is(err, store.ErrNotFound) {
			return err
		}
		return tx.SaveDictionary(d, file.Content)
	})
}

// describe reads a file, to refuse a bad one and to learn its version.
func (s *Service) describe(file NewDictionary, by string) (Dictionary, error) {
	d := Dictionary{ID: ids.New(), Kind: file.Kind, Name: file.Name, Bytes: len(file.Content), CreatedBy: by, CreatedAt: s.db.Now(), Latest: true}
	if file.Kind == ThesaurusKind {
		thesaurus, err := cilin.Read(bytes.NewReader(file.Content), file.Name)
		if err != nil {
			return d, badThesaurus.With(file.Name, err)
		}
		d.Version, d.Entries, d.BuiltIn = thesaurus.Version(), thesaurus.Len(), file.Name == CoreThesaurus
		return d, nil
	}
	pack, err := ReadPack(file)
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

// ReadPack reads an ontology or a word list.
func ReadPack(file NewDictionary) (*ontology.Pack, error) {
	mapping := ontology.Predicates{}
	for predicate, meaning := range file.Predicates {
		if err := mapping.Set(predicate + "=" + meaning); err != nil {
			return nil, badMapping.With(file.Name, err)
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

// Add is for experts. It makes the file the latest version of its name in the actor's school; no exam changes until it is regraded.
func (s *Service) Add(ctx context.Context, a access.Actor, file NewDictionary) (Dictionary, error) {
	return s.add(ctx, a, file, true)
}

// AddNew is [Service.Add] for a name that was not chosen to replace anything, as when it comes from a file's.
func (s *Service) AddNew(ctx context.Context, a access.Actor, file NewDictionary) (Dictionary, error) {
	return s.add(ctx, a, file, false)
}

func (s *Service) add(ctx context.Context, a access.Actor, file NewDictionary, replace bool) (Dictionary, error) {
	err := cmp.Or(a.Require(access.Expert), limits.CheckName("name", file.Name, true), limits.CheckFile(file.Content))
	switch {
	case err != nil:
		return Dictionary{}, err
	case file.Kind != OntologyKind && file.Kind != ThesaurusKind:
		return Dictionary{}, refusal.BadChoice.With("kind", "ontology, thesaurus")
	case strings.ContainsAny(file.Name, `@/\,`) || file.Name != strings.TrimSpace(file.Name):
		return Dictionary{}, badDictionaryName.With()
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return Dictionary{}, err
	}
	defer release()
	d, err := s.describe(file, a.Signature())
	if err != nil {
		return Dictionary{}, err
	}
	if d.BuiltIn {
		return Dictionary{}, builtIn.With(d.Name)
	}
	d.SchoolID = a.User.SchoolID
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (Dictionary, error) {
		switch old, err := tx.Dictionary(d.SchoolID, d.Kind, d.Name, ""); {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return d, err
		case err == nil && !replace && old.Version != d.Version:
			return d, nameTaken.With(d.Name, old.CreatedBy, old.Entries)
		}
		return d, tx.SaveDictionary(d, file.Content)
	})
}

// List lists every version of a kind by name, the latest first.
func (s *Service) List(ctx context.Context, a access.Actor, kind DictionaryKind, page paging.Page) (paging.List[Dictionary], error) {
	if err := a.Require(access.Teacher, access.Expert); err != nil {
		return paging.List[Dictionary]{}, err
	}
	return paging.Of(page, func(w store.Window) ([]Dictionary, error) {
		return s.db.Peek(ctx).Dictionaries(a.User.SchoolID, kind, w)
	})
}

// NameOf takes NAME or NAME@VERSION.
func NameOf(reference string) string {
	name, _, _ := strings.Cut(reference, "@")
	return name
}

// Find takes NAME for the latest version, or NAME@VERSION.
func Find(tx *store.Tx, schoolID string, kind DictionaryKind, reference string) (Dictionary, error) {
	name, version, _ := strings.Cut(reference, "@")
	d, err := tx.Dictionary(schoolID, kind, name, version)
	return d, noDictionary.IfMissing(err, reference)
}

// File returns a version, named NAME or NAME@VERSION, with its file as it was added.
func (s *Service) File(ctx context.Context, a access.Actor, kind DictionaryKind, reference string) (d Dictionary, content []byte, err error) {
	if err := a.Require(access.Teacher, access.Expert); err != nil {
		return Dictionary{}, nil, err
	}
	err = s.db.Read(ctx, func(tx *store.Tx) (err error) {
		if d, err = Find(tx, a.User.SchoolID, kind, reference); err == nil {
			content, err = tx.DictionaryContent(d)
		}
		return err
	})
	return d, content, err
}

// Delete is for experts. It deletes one version, named NAME or NAME@VERSION, unless an exam uses it or has chosen it.
func (s *Service) Delete(ctx context.Context, a access.Actor, kind DictionaryKind, reference string) error {
	if err := a.Require(access.Expert); err != nil {
		return err
	}
	return access.ErrorOf(access.Write(ctx, s.db, a, "", func(tx *store.Tx) (access.None, error) {
		d, err := Find(tx, a.User.SchoolID, kind, reference)
		if err != nil {
			return access.None{}, err
		}
		if d.BuiltIn && d.Latest {
			return access.None{}, builtIn.With(d.Name)
		}
		if err := a.RequireServer(access.Expert); err != nil && d.SchoolID == "" {
			return access.None{}, err
		}
		deleted, err := tx.DeleteDictionary(d)
		if err != nil || !deleted {
			return access.None{}, cmp.Or(err, inUse.With(reference))
		}
		return access.None{}, s.checkUnchosen(tx, a.User.SchoolID, d)
	}))
}

// checkUnchosen refuses the deletion that a transaction has just made if it leaves an exam's choice naming nothing.
func (s *Service) checkUnchosen(tx *store.Tx, schoolID string, deleted Dictionary) error {
	chosen, err := s.chosen(tx, schoolID, deleted.Kind)
	if err != nil {
		return err
	}
	if slices.Contains(chosen, deleted.Name+"@"+deleted.Version) {
		return inUse.With(deleted.Name)
	}
	if _, err = tx.Dictionary(schoolID, deleted.Kind, deleted.Name, ""); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if slices.Contains(chosen, deleted.Name) {
		return inUse.With(deleted.Name)
	}
	return nil
}

var (
	noDictionary      = refusal.New(refusal.NotFound, "dictionary_not_found", "there is no ontology or thesaurus %q", "没有名为“%s”的本体或词库")
	badThesaurus      = refusal.New(refusal.Invalid, "bad_dictionary", "%s: %s", "“%s”不是《同义词词林》的格式%.0s。每行应是一个编码和几个词，如“Aa01A01= 人 人士”")
	badMapping        = refusal.New(refusal.Invalid, "bad_dictionary", "%s: %s", "为“%s”的关系选择的含义无效%.0s，请重新选择")
	badDictionaryName = refusal.New(refusal.Invalid, "bad_name", "the name must have no @, slash or comma, and no space at either end", "名称不能包含 @、斜杠或逗号，首尾不能有空格")
	builtIn           = refusal.New(refusal.Conflict, "built_in", "%q is built in, and cannot be replaced or deleted; use another name", "“%s”是内置的，不能替换或删除，请换一个名称")
	nameTaken         = refusal.New(refusal.Conflict, "name_taken", "%q exists, from %s with %d entries; use another name, or choose to replace it",
		"已经有“%s”了（%s 添加，%d 个概念）。请换一个名称，或勾选“取代同名的本体”")
	inUse = refusal.New(refusal.Conflict, "version_in_use", "an exam uses %q or has chosen it; choose another there, and regrade first", "有考试选用了“%s”，请先在那场考试里改用别的，并重新评分")
)

// Seed puts the built-in dictionaries into the database, for every school. They stay for the exams that use them. Installed is the
// full Cilin from the data folder, or nil.
func (s *Service) Seed(ctx context.Context, installed []byte) error {
	files := []NewDictionary{{Kind: ThesaurusKind, Name: CoreThesaurus, Content: []byte(builtin.Thesaurus)}}
	names, err := fs.Glob(builtin.Ontologies, "*/*.ttl")
	for _, name := range names {
		content, readErr := fs.ReadFile(builtin.Ontologies, name)
		err = errors.Join(err, readErr)
		files = append(files, NewDictionary{Kind: OntologyKind, Name: strings.TrimSuffix(path.Base(name), ".ttl"), Content: content})
	}
	if installed != nil {
		files = append(files, NewDictionary{Kind: ThesaurusKind, Name: FullThesaurus, Content: installed})
	}
	for _, file := range files {
		err = errors.Join(err, s.seed(ctx, file))
	}
	return err
}
