package grader

import (
	"fmt"

	"zhubi/nlp"
	"zhubi/nlp/cilin"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/parser"
	"zhubi/ontology"
)

// Version changes whenever a release could give some answer a different score.
const Version = "3"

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
	Method   Method
	Without  Ablation
}

// Ablation turns parts of the points method off, to measure what they add.
type Ablation struct{ Thesaurus, Pairs, Vetoes bool }

// Grader compiles questions against one set of dictionaries. It is safe for concurrent use.
type Grader struct {
	segmenter       *nlp.Segmenter
	terms           *nlp.Terms
	lexicon         *lexicon.Lexicon
	parser          *parser.Parser
	core, thesaurus *cilin.Thesaurus
	ontology        *ontology.Ontology
	method          Method
	without         Ablation
}

// New returns a grader.
func New(config Config) (*Grader, error) {
	if config.Method != "" && config.Method != ByPoints && config.Method != ByPaper {
		return nil, fmt.Errorf("unknown method %q: use %s or %s", config.Method, ByPoints, ByPaper)
	}
	g := &Grader{
		segmenter: config.Segmenter, terms: nlp.NewTerms(config.Ontology.Labels()), lexicon: lexicon.Default(),
		thesaurus: config.Thesaurus, ontology: config.Ontology, method: config.Method, without: config.Without,
	}
	var err error
	if g.parser, err = parser.Default(); err != nil {
		return nil, fmt.Errorf("loading the parser: %w", err)
	}
	if g.core, err = cilin.Core(); err != nil {
		return nil, fmt.Errorf("loading the core thesaurus: %w", err)
	}
	if g.thesaurus == nil {
		g.thesaurus = g.core
	}
	if g.without.Thesaurus {
		g.core, g.thesaurus = nil, nil
	}
	return g, nil
}
