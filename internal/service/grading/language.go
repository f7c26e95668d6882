package grading

import (
	"cmp"
	"context"
	"math"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/nlp"
	"zhubi/ontology"
)

// Token is one word, with its place in the original text.
type Token struct {
	grader.Span
	Word string `json:"word" doc:"The word with its width, script and letter case folded."`
	Kind string `json:"kind" enum:"word,term,latin,quantity,punctuation"`
}

// Segment cuts a text into words, keeping the ontologies' terms whole.
func (s *Service) Segment(ctx context.Context, a access.Actor, settings Settings, text string) ([]Token, error) {
	if utf8.RuneCountInString(text) > limits.MaxTextLength {
		return nil, refusal.TooLong.With("text", limits.MaxTextLength)
	}
	kit, err := s.permittedToolkit(ctx, a, settings)
	if err != nil {
		return nil, err
	}
	kinds := map[nlp.Kind]string{nlp.Word: "word", nlp.Term: "term", nlp.Latin: "latin", nlp.Quantity: "quantity", nlp.Punctuation: "punctuation"}
	normal := nlp.Normalise(text)
	return lists.Map(kit.Segmenter().Tokens(normal, kit.terms()), func(t nlp.Token) Token {
		start, end, original := normal.Span(t.Start, t.End)
		return Token{grader.Span{Start: start, End: end, Text: original}, t.Text, kinds[t.Kind]}
	}), nil
}

func (s *Service) permittedToolkit(ctx context.Context, a access.Actor, settings Settings) (*Toolkit, error) {
	if err := a.Require(access.Teacher, access.Expert); err != nil {
		return nil, err
	}
	return s.ToolkitFor(ctx, a.User.SchoolID, settings)
}

// Similarity is how alike two words are, before any veto that grading applies.
type Similarity struct {
	Similarity float64  `json:"similarity"`
	Source     string   `json:"source" enum:"ontology,thesaurus"`
	Path       []Link   `json:"path" doc:"The shortest path between the two in the ontology."`
	Versions   Versions `json:"versions"`
}

// Link is one step between concepts.
type Link struct {
	From     string `json:"from"`
	Relation string `json:"relation"`
	To       string `json:"to"`
}

// Similarity measures two words as `zhubi similarity` does.
func (s *Service) Similarity(ctx context.Context, a access.Actor, settings Settings, first, second string) (Similarity, error) {
	kit, err := s.permittedToolkit(ctx, a, settings)
	if err = cmp.Or(err, limits.CheckName("word", first, true), limits.CheckName("word", second, true)); err != nil {
		return Similarity{}, err
	}
	o, source := kit.Ontology, "thesaurus"
	if _, both := o.Similarity(first, second); both {
		source = "ontology"
	}
	path := lists.Map(o.Path(first, second), func(step ontology.Step) Link { return Link{o.Name(step.From), step.Relation.String(), o.Name(step.To)} })
	return Similarity{math.Round(ontology.WordSimilarity(o, kit.thesaurus, first, second)*1e4) / 1e4, source, path, kit.versions}, nil
}

// Ontology returns ontologies merged, for browsing. Each is named NAME or NAME@VERSION.
func (s *Service) Ontology(ctx context.Context, a access.Actor, references ...string) (*ontology.Ontology, error) {
	kit, err := s.permittedToolkit(ctx, a, Settings{Ontologies: references})
	if err != nil {
		return nil, err
	}
	return kit.Ontology, nil
}
