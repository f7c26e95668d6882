package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"zhubi/grader"
	"zhubi/internal/modelstore"
	"zhubi/internal/store"
	"zhubi/nlp"
	"zhubi/nlp/cilin"
	"zhubi/ontology"
)

// Settings choose how answers are graded. A dictionary is named NAME for its latest version, or NAME@VERSION.
type Settings struct {
	Method     grader.Method   `json:"method,omitempty" enum:"points,paper" doc:"points by default."`
	Ontologies []string        `json:"ontologies,omitempty" doc:"Ontologies and word lists, each NAME or NAME@VERSION."`
	Thesaurus  string          `json:"thesaurus,omitempty" doc:"By default cilin, if it has been added, and otherwise core."`
	Meaning    modelstore.Mode `json:"meaning,omitempty" enum:"auto,on,off" doc:"auto, the default, marks by meaning if the server has the model; on refuses answers without it; off marks by words."`
}

// Versions say exactly what lies behind a score, besides its question and marked examples.
type Versions struct {
	Grader     string              `json:"grader"`
	Method     grader.Method       `json:"method"`
	Thesaurus  ontology.PackInfo   `json:"thesaurus"`
	Ontologies []ontology.PackInfo `json:"ontologies"`
	Meaning    string              `json:"meaning" doc:"The version of the meaning model. It is empty where answers are marked by words."`
}

func (v Versions) dictionaries() []Dictionary {
	used := []Dictionary{{Kind: ThesaurusKind, Name: v.Thesaurus.Name, Version: v.Thesaurus.Version}}
	for _, pack := range v.Ontologies {
		used = append(used, Dictionary{Kind: OntologyKind, Name: pack.Name, Version: pack.Version})
	}
	return used
}

// resolve finds the versions that settings stand for now.
func (s *Service) resolve(tx *store.Tx, settings Settings) (Versions, error) {
	v := Versions{Grader: grader.Version, Method: cmp.Or(settings.Method, grader.ByPoints), Ontologies: []ontology.PackInfo{}}
	if v.Method != grader.ByPoints && v.Method != grader.ByPaper {
		return v, badChoice.with("method", "points, paper")
	}
	if len(settings.Ontologies) > MaxOntologies {
		return v, tooMany.with("ontologies", MaxOntologies)
	}
	model, err := s.meaningFor(settings.Meaning)
	if err != nil {
		return v, err
	}
	if v.Method == grader.ByPoints {
		v.Meaning = model
	}
	thesaurus, err := findDictionary(tx, ThesaurusKind, cmp.Or(settings.Thesaurus, FullThesaurus))
	if _, missing := errors.AsType[*Error](err); missing && settings.Thesaurus == "" {
		thesaurus, err = findDictionary(tx, ThesaurusKind, coreThesaurus)
	}
	if err != nil {
		return v, err
	}
	v.Thesaurus = ontology.PackInfo{Name: thesaurus.Name, Version: thesaurus.Version}
	for _, reference := range settings.Ontologies {
		d, err := findDictionary(tx, OntologyKind, reference)
		if err != nil {
			return v, err
		}
		if info := (ontology.PackInfo{Name: d.Name, Version: d.Version}); !slices.Contains(v.Ontologies, info) {
			v.Ontologies = append(v.Ontologies, info)
		}
	}
	return v, nil
}

// toolkit is one set of dictionaries, loaded, with the papers that have been compiled on it.
type toolkit struct {
	versions  Versions
	thesaurus *cilin.Thesaurus
	ontology  *ontology.Ontology
	terms     func() *nlp.Terms
	config    grader.Config
	grader    *grader.Grader
	compiled  *cache[compiled]
}

// toolkitFor returns the dictionaries that settings stand for, with a grader that never waits for the meaning model.
func (s *Service) toolkitFor(ctx context.Context, settings Settings) (*toolkit, error) {
	settings.Meaning = modelstore.Off
	return s.gradingKitFor(ctx, settings)
}

// gradingKitFor is toolkitFor with the model, if the settings stand for it.
func (s *Service) gradingKitFor(ctx context.Context, settings Settings) (*toolkit, error) {
	versions, err := s.resolve(s.db.Peek(ctx), settings)
	if err != nil {
		return nil, err
	}
	return s.toolkit(ctx, versions)
}

// toolkit must not be called inside a transaction.
func (s *Service) toolkit(ctx context.Context, versions Versions) (*toolkit, error) {
	// Whichever grader the paper was pinned under, this release's is the one that runs.
	versions.Grader = grader.Version
	return s.toolkits.get(fingerprint(versions), func() (*toolkit, int, error) {
		// Others may be waiting for the result, so it outlives this caller.
		load := s.loadToolkit
		if versions.Meaning != "" {
			load = s.addModel
		}
		kit, err := load(context.WithoutCancel(ctx), versions)
		return kit, 1, err
	})
}

// addModel shares the dictionaries of the toolkit that marks by words.
func (s *Service) addModel(ctx context.Context, versions Versions) (*toolkit, error) {
	without := versions
	without.Meaning = ""
	byWords, err := s.toolkit(ctx, without)
	if err != nil {
		return nil, err
	}
	kit := *byWords
	kit.versions, kit.compiled, kit.config.Meaning = versions, newCache[compiled](cachedCompiledBytes), s.judge(versions.Meaning)
	kit.grader, err = grader.New(kit.config)
	return &kit, err
}

func (s *Service) loadToolkit(ctx context.Context, versions Versions) (*toolkit, error) {
	kit := &toolkit{versions: versions, compiled: newCache[compiled](cachedCompiledBytes)}
	var packs []*ontology.Pack
	for _, used := range versions.dictionaries() {
		d, content, err := s.dictionaryFile(ctx, used.Kind, used.Name+"@"+used.Version)
		if err == nil && d.Kind == ThesaurusKind {
			kit.thesaurus, err = cilin.Read(bytes.NewReader(content), d.Name)
		} else if err == nil {
			var pack *ontology.Pack
			pack, err = readPack(NewDictionary{d.Kind, d.Name, content, d.Predicates})
			packs = append(packs, pack)
		}
		if err != nil {
			return nil, err
		}
	}
	segmenter, err := s.config.Segmenter()
	if err != nil {
		return nil, err
	}
	kit.ontology = ontology.New(packs...)
	kit.terms = sync.OnceValue(func() *nlp.Terms { return nlp.NewTerms(kit.ontology.Labels()) })
	kit.config = grader.Config{Segmenter: segmenter, Thesaurus: kit.thesaurus, Ontology: kit.ontology, Method: versions.Method}
	kit.grader, err = grader.New(kit.config)
	return kit, err
}
