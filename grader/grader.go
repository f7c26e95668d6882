package grader

import (
	"cmp"
	"fmt"

	"zhubi/grader/entail"
	"zhubi/grader/evidence"
	"zhubi/grader/model"
	"zhubi/nlp"
	"zhubi/nlp/cilin"
	"zhubi/nlp/doc"
	"zhubi/nlp/parser"
	"zhubi/ontology"
)

// Version changes whenever a release could give some answer a different score.
const Version = "4"

// Method is a way of scoring subjective answers.
type Method string

const (
	// ByPoints looks for each scoring point of the reference. It is the default.
	ByPoints Method = "points"
	// ByPaper compares whole answers, as 王金水, 郭伟文 and 唐郑熠 describe.
	ByPaper Method = "paper"
)

// Config chooses a grader's dictionaries and method.
type Config struct {
	// Segmenter is required. It can be shared between graders.
	Segmenter *nlp.Segmenter
	// Thesaurus defaults to the core one. The points method consults the core beside any other, since only the core's
	// groups were written to be interchangeable in an answer.
	Thesaurus *cilin.Thesaurus
	// Ontology may be nil.
	Ontology *ontology.Ontology
	// Meaning judges what the other sources leave in doubt. Without it, answers are marked by their words alone.
	Meaning entail.Judge
	Method  Method
	Without Ablation
}

// Ablation turns parts of the points method off, to measure what they add.
type Ablation struct{ Thesaurus, Pairs, Vetoes bool }

// Grader compiles questions against one set of dictionaries. It is safe for concurrent use.
type Grader struct {
	sources evidence.Sources
	meaning entail.Judge
	weights *model.Weights
	method  Method
	without Ablation
}

// New returns a grader.
func New(config Config) (*Grader, error) {
	if config.Method != "" && config.Method != ByPoints && config.Method != ByPaper {
		return nil, fmt.Errorf("unknown method %q: use %s or %s", config.Method, ByPoints, ByPaper)
	}
	g := &Grader{method: config.Method, without: config.Without, sources: evidence.Sources{
		Reader:   doc.Reader{Segmenter: config.Segmenter, Terms: nlp.NewTerms(config.Ontology.Labels()), Numbering: evidence.Numbering},
		Ontology: config.Ontology,
	}}
	if g.method != ByPaper {
		g.meaning = config.Meaning
	}
	var err error
	if g.weights, err = model.Default(); err != nil {
		return nil, err
	}
	if !g.without.Pairs || g.method == ByPaper {
		if g.sources.Parser, err = parser.Default(); err != nil {
			return nil, fmt.Errorf("loading the parser: %w", err)
		}
	}
	if !g.without.Thesaurus {
		if g.sources.Core, err = cilin.Core(); err != nil {
			return nil, fmt.Errorf("loading the core thesaurus: %w", err)
		}
		g.sources.Thesaurus = cmp.Or(config.Thesaurus, g.sources.Core)
	}
	return g, nil
}

// ReadsMeaning reports whether the grader has the meaning model.
func (g *Grader) ReadsMeaning() bool { return g.meaning != nil }
