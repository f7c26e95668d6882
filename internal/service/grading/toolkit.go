package grading

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"zhubi/grader"
	"zhubi/internal/modelstore"
	"zhubi/internal/service/cache"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/nlp"
	"zhubi/nlp/cilin"
	"zhubi/ontology"
)

const (
	// Each school needs toolkits of its own. One counts once more for every toolkitBytes of the school's own dictionaries.
	cachedToolkits      = 64
	toolkitBytes        = 256 << 10
	cachedThesauruses   = 4
	cachedCompiledBytes = 1 << 20
)

// Settings choose how answers are graded. A dictionary is named NAME for its latest version, or NAME@VERSION.
type Settings struct {
	Method       grader.Method   `json:"method,omitempty" enum:"points,paper" doc:"points by default."`
	Ontologies   []string        `json:"ontologies,omitempty" doc:"Ontologies and word lists, each NAME or NAME@VERSION."`
	Thesaurus    string          `json:"thesaurus,omitempty" doc:"By default cilin, if it has been added, and otherwise core."`
	Meaning      modelstore.Mode `json:"meaning,omitempty" enum:"auto,on,off" doc:"auto, the default, marks by meaning if the server has the model; on refuses answers without it; off marks by words."`
	SecondMarker *SecondMarker   `json:"second_marker,omitempty" doc:"If it is given, even as {}, answers are sent to the school's language model."`
}

// Versions say exactly what lies behind a score, besides its question and marked examples.
type Versions struct {
	// School is the one whose dictionaries are named.
	School     string              `json:"-"`
	Grader     string              `json:"grader"`
	Method     grader.Method       `json:"method"`
	Thesaurus  ontology.PackInfo   `json:"thesaurus"`
	Ontologies []ontology.PackInfo `json:"ontologies"`
	Meaning    string              `json:"meaning" doc:"The version of the meaning model. It is empty where answers are marked by words."`
	Second     *SecondVersion      `json:"second_marker,omitempty"`
}

// Dictionaries finds the thesaurus, and then the ontologies.
func (v Versions) Dictionaries(tx *store.Tx) (used []dictionaries.Dictionary, _ error) {
	kind := dictionaries.ThesaurusKind
	for _, pack := range append([]ontology.PackInfo{v.Thesaurus}, v.Ontologies...) {
		d, err := dictionaries.Find(tx, v.School, kind, pack.Name+"@"+pack.Version)
		if err != nil {
			return nil, err
		}
		used, kind = append(used, d), dictionaries.OntologyKind
	}
	return used, nil
}

// Resolve finds the versions that settings stand for now in a school.
func (s *Service) Resolve(tx *store.Tx, schoolID string, settings Settings) (Versions, error) {
	v := Versions{School: schoolID, Grader: grader.Version, Method: cmp.Or(settings.Method, grader.ByPoints), Ontologies: []ontology.PackInfo{}}
	if v.Method != grader.ByPoints && v.Method != grader.ByPaper {
		return v, refusal.BadChoice.With("method", "points, paper")
	}
	if len(settings.Ontologies) > limits.MaxOntologies {
		return v, refusal.TooManyItems.With("ontologies", limits.MaxOntologies)
	}
	model, err := s.model.MeaningFor(settings.Meaning)
	if err != nil {
		return v, err
	}
	if v.Method == grader.ByPoints {
		v.Meaning = model
		if v.Second, err = s.resolveSecond(tx, schoolID, settings.SecondMarker); err != nil {
			return v, err
		}
	}
	thesaurus, err := dictionaries.Find(tx, schoolID, dictionaries.ThesaurusKind, cmp.Or(settings.Thesaurus, dictionaries.FullThesaurus))
	if _, missing := errors.AsType[*refusal.Error](err); missing && settings.Thesaurus == "" {
		thesaurus, err = dictionaries.Find(tx, schoolID, dictionaries.ThesaurusKind, dictionaries.CoreThesaurus)
	}
	if err != nil {
		return v, err
	}
	v.Thesaurus = ontology.PackInfo{Name: thesaurus.Name, Version: thesaurus.Version}
	for _, reference := range settings.Ontologies {
		d, err := dictionaries.Find(tx, schoolID, dictionaries.OntologyKind, reference)
		if err != nil {
			return v, err
		}
		if info := (ontology.PackInfo{Name: d.Name, Version: d.Version}); !slices.Contains(v.Ontologies, info) {
			v.Ontologies = append(v.Ontologies, info)
		}
	}
	return v, nil
}

// Toolkit is one set of dictionaries, loaded, with the papers that have been compiled on it.
type Toolkit struct {
	versions  Versions
	thesaurus *cilin.Thesaurus
	Packs     []*ontology.Pack
	Ontology  *ontology.Ontology
	terms     func() *nlp.Terms
	config    grader.Config
	grader    *grader.Grader
	Compiled  *cache.Cache[Compiled]
	ownBytes  int
}

// ToolkitFor returns the dictionaries that settings stand for, with a grader that never waits for the meaning model.
func (s *Service) ToolkitFor(ctx context.Context, schoolID string, settings Settings) (*Toolkit, error) {
	settings.Meaning = modelstore.Off
	return s.GradingKitFor(ctx, schoolID, settings)
}

// GradingKitFor is ToolkitFor with the model, if the settings stand for it.
func (s *Service) GradingKitFor(ctx context.Context, schoolID string, settings Settings) (*Toolkit, error) {
	versions, err := s.Resolve(s.db.Peek(ctx), schoolID, settings)
	if err != nil {
		return nil, err
	}
	return s.Toolkit(ctx, versions)
}

// Toolkit must not be called inside a transaction.
func (s *Service) Toolkit(ctx context.Context, versions Versions) (*Toolkit, error) {
	// Whichever grader the paper was pinned under, this release's is the one that runs.
	// A second marker is added to a compiled paper.
	versions.Grader, versions.Second = grader.Version, nil
	return s.toolkits.Get(ctx, ids.Fingerprint(versions.School, versions), func() (*Toolkit, int, error) {
		load := s.loadToolkit
		if versions.Meaning != "" {
			load = s.addModel
		}
		kit, err := load(ctx, versions)
		if err != nil {
			return nil, 0, err
		}
		return kit, 1 + kit.ownBytes/toolkitBytes, nil
	})
}

// addModel shares the dictionaries of the toolkit that marks by words.
func (s *Service) addModel(ctx context.Context, versions Versions) (*Toolkit, error) {
	without := versions
	without.Meaning = ""
	byWords, err := s.Toolkit(ctx, without)
	if err != nil {
		return nil, err
	}
	kit := *byWords
	kit.versions, kit.Compiled, kit.config.Meaning = versions, cache.New[Compiled](cachedCompiledBytes), s.model.Judge(versions.School, versions.Meaning)
	kit.grader, err = grader.New(kit.config)
	return &kit, err
}

func (s *Service) loadToolkit(ctx context.Context, versions Versions) (*Toolkit, error) {
	kit := &Toolkit{versions: versions}
	used, err := versions.Dictionaries(s.db.Peek(ctx))
	if err != nil {
		return nil, err
	}
	var packs []*ontology.Pack
	for _, d := range used {
		if d.SchoolID != "" {
			kit.ownBytes += d.Bytes
		}
		content, err := s.db.Peek(ctx).DictionaryContent(d)
		if err == nil && d.Kind == dictionaries.ThesaurusKind {
			kit.thesaurus, err = s.thesauruses.Get(ctx, d.ID, func() (*cilin.Thesaurus, int, error) {
				thesaurus, err := cilin.Read(bytes.NewReader(content), d.Name)
				return thesaurus, 1, err
			})
		} else if err == nil {
			var pack *ontology.Pack
			pack, err = dictionaries.ReadPack(dictionaries.NewDictionary{Kind: d.Kind, Name: d.Name, Content: content, Predicates: d.Predicates})
			packs = append(packs, pack)
		}
		if err != nil {
			return nil, err
		}
	}
	segmenter, err := s.segmenter()
	if err != nil {
		return nil, err
	}
	kit.config = grader.Config{Segmenter: segmenter, Thesaurus: kit.thesaurus, Method: versions.Method}
	return kit.WithPacks(packs)
}

// WithPacks returns a toolkit with other ontologies, which need not be stored ones.
func (kit Toolkit) WithPacks(packs []*ontology.Pack) (_ *Toolkit, err error) {
	kit.Packs, kit.Ontology, kit.Compiled = packs, ontology.New(packs...), cache.New[Compiled](cachedCompiledBytes)
	kit.terms = sync.OnceValue(func() *nlp.Terms { return nlp.NewTerms(kit.Ontology.Labels()) })
	kit.config.Ontology = kit.Ontology
	kit.grader, err = grader.New(kit.config)
	return &kit, err
}

// Patience is how long a caller waits while marks are learnt. Learning by words is always waited for.
func (s *Service) Patience(ctx context.Context, kit *Toolkit) time.Duration {
	switch {
	case kit.versions.Meaning == "":
		return 0
	case modelhost.MannerOf(ctx).InJob:
		return modelhost.StepTime
	}
	return s.model.ReadingLimit()
}

// Segmenter cuts text as the toolkit's grader does.
func (kit *Toolkit) Segmenter() *nlp.Segmenter { return kit.config.Segmenter }
