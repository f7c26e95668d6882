package docx

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
)

// node is an XML element, known by its local name. Its methods accept nil, which stands for a missing element.
type node struct {
	name     string
	attrs    []xml.Attr
	children []*node
	text     []byte
}

// parse returns a nameless node that holds the document's root.
func parse(ctx context.Context, data []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	open := []*node{{}}
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > MaxDepth {
				return nil, ErrTooLarge
			}
			n := &node{name: t.Name.Local, attrs: t.Attr}
			parent.children, open = append(parent.children, n), append(open, n)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, t...)
		}
	}
	return nil, ctx.Err()
}

func (n *node) elements() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) all(name string) (found []*node) {
	for _, child := range n.elements() {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// child follows a path of names, taking the first element with each.
func (n *node) child(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	for _, child := range n.elements() {
		if child.name == path[0] {
			return child.child(path[1:]...)
		}
	}
	return nil
}

func (n *node) attr(name string) string {
	if n != nil {
		for _, attr := range n.attrs {
			if attr.Name.Local == name {
				return attr.Value
			}
		}
	}
	return ""
}

// value is the val attribute of the element at a path.
func (n *node) value(path ...string) string { return n.child(path...).attr("val") }

// isOn reads a switch such as underlining, which is on unless its value says otherwise.
func (n *node) isOn() bool {
	value := n.value()
	return n != nil && value != "0" && value != "false" && value != "off" && value != "none"
}

// integer is 0 for anything but a number.
func integer(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
