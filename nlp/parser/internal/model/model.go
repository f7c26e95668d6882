// Package model holds what parsing and training share: the weight tables, their features and the decoders.
// Any change to a feature or a hash needs a new magic line and a retrained model.
package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
)

const magic = "zhubi parser 2\n"

// ErrFormat reports bytes that are not a model of this version.
var ErrFormat = errors.New("not a parser model of this version")

// Model is a tagger, an unlabelled parser and a labeller.
type Model struct {
	// Tags are "UPOS/XPOS": the finer tags separate words that attach differently, such as the two kinds of 的.
	Tags      []string
	Relations []string
	Lexicon   Lexicon
	Tagger    Table
	Arcs      Table
	Labeller  Table
}

// Encode writes the model as length-prefixed sections.
func (m *Model) Encode() []byte {
	data := []byte(magic)
	tags, relations := strings.Join(m.Tags, "\n"), strings.Join(m.Relations, "\n")
	for _, section := range [][]byte{[]byte(tags), []byte(relations), m.Lexicon, m.Tagger, m.Arcs, m.Labeller} {
		data = binary.LittleEndian.AppendUint32(data, uint32(len(section)))
		data = append(data, section...)
	}
	return data
}

// Decode reads what Encode wrote. The model's tables point into data.
func Decode(data []byte) (*Model, error) {
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, ErrFormat
	}
	var sections [6][]byte
	for i := range sections {
		if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
			return nil, ErrFormat
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		sections[i], data = data[4:end], data[end:]
	}
	m := &Model{
		Tags:      strings.Split(string(sections[0]), "\n"),
		Relations: strings.Split(string(sections[1]), "\n"),
		Lexicon:   sections[2], Tagger: sections[3], Arcs: sections[4], Labeller: sections[5],
	}
	smallest := min(len(m.Lexicon), len(m.Tagger), len(m.Arcs), len(m.Labeller))
	if len(data) > 0 || smallest <= MaxClasses || len(m.Tags) < 2 || max(len(m.Tags), len(m.Relations)) > MaxClasses {
		return nil, ErrFormat
	}
	return m, nil
}
