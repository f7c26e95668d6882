// Package parser tags Chinese words, parses them into a Universal Dependencies tree and extracts collocation pairs.
package parser

import (
	"slices"
	"strings"
	"sync"

	"zhubi/dictionaries"
	"zhubi/nlp"
	"zhubi/nlp/parser/internal/model"
)

// ErrFormat reports bytes that are not a model of this version.
var ErrFormat = model.ErrFormat

// Node is one word of a [Tree].
type Node struct {
	// Word is as given to Parse.
	Word string
	// Tag is a universal part of speech, such as NOUN.
	Tag string
	// Head is an index into the tree, or -1 for the root.
	Head int
	// Relation is a Universal Dependencies label, such as nsubj or obl:patient.
	Relation string
}

// Tree holds a sentence's words in order.
type Tree []Node

// Parser is a loaded model. It is safe for concurrent use.
type Parser struct {
	model      *model.Model
	tags       []string
	workspaces sync.Pool
}

type workspace struct {
	model.Workspace
	words     [model.MaxWords]model.Word
	heads     [model.MaxWords]int
	relations [model.MaxWords]uint8
}

// Default returns a parser with the embedded model.
func Default() (*Parser, error) { return Load(dictionaries.ParserModel) }

// Load returns a parser that reads a model in place: data must not change afterwards.
func Load(data []byte) (*Parser, error) {
	m, err := model.Decode(data)
	if err != nil {
		return nil, err
	}
	p := &Parser{model: m, workspaces: sync.Pool{New: func() any { return new(workspace) }}}
	for _, tag := range m.Tags {
		universal, _, _ := strings.Cut(tag, "/")
		p.tags = append(p.tags, universal)
	}
	return p, nil
}

// Parse returns one tree over the words, in linear time. Width, script and letter case do not affect it.
func (p *Parser) Parse(words []string) Tree {
	w := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(w)
	tree := make(Tree, len(words))
	root := -1
	for start := 0; start < len(words); {
		piece := p.parsePiece(w, words[start:])
		for i, word := range piece {
			node := Node{words[start+i], p.tags[word.Tags[0]], start + w.heads[i], p.model.Relations[w.relations[i]]}
			switch {
			case w.heads[i] >= 0:
			case root < 0:
				node.Head, node.Relation, root = -1, "root", start+i
			default:
				node.Head, node.Relation = root, "parataxis"
			}
			tree[start+i] = node
		}
		start += len(piece)
	}
	return tree
}

// parsePiece parses as many words as the beam takes. If that is not all, it stops at a clause's end where it can.
func (p *Parser) parsePiece(w *workspace, words []string) []model.Word {
	piece := w.words[:min(len(words), model.MaxWords)]
	for i := range piece {
		piece[i] = p.model.Lexicon.Describe(nlp.Fold(words[i]))
	}
	if len(piece) < len(words) {
		for i, word := range slices.Backward(piece) {
			if word.Pause {
				piece = piece[:i+1]
				break
			}
		}
	}
	heads := w.heads[:len(piece)]
	w.Tag(p.model, piece, nil)
	w.Attach(p.model, piece, heads)
	w.Label(p.model, piece, heads, w.relations[:], nil)
	return piece
}
