package rdf

import (
	"cmp"
	"html"
	"regexp"
	"strings"
)

// declareEntities reads the entities of a DOCTYPE. One that is kept in another file stands for nothing.
func (x *xmlReader) declareEntities(doctype string) {
	if x.depth > 0 || x.decoder.Entity != nil || !strings.HasPrefix(doctype, "DOCTYPE") {
		x.fail("expected at most one DOCTYPE, before the root element")
		return
	}
	const quoted = `(?:"([^"]*)"|'([^']*)')`
	const external = `(SYSTEM|PUBLIC\s+(?:"[^"]*"|'[^']*'))\s+`
	if dtd := regexp.MustCompile(`^DOCTYPE\s+\S+\s+` + external + quoted).FindStringSubmatch(doctype); dtd != nil {
		x.skipped = append(x.skipped, Skipped{ExternalEntity, dtd[2] + dtd[3]})
	}
	if len(doctype) > MaxEntityBytes {
		x.fail("the DOCTYPE is larger than the limit of %d MB", MaxEntityBytes>>20)
		return
	}
	e := entities{reader: x, declared: map[string]string{}, room: MaxEntityBytes}
	x.decoder.Entity = map[string]string{}
	var names []string
	for _, match := range regexp.MustCompile(`<!ENTITY\s+(%\s+)?(\S+)\s+(?:`+external+`)?`+quoted).FindAllStringSubmatch(doctype, -1) {
		isParameter, name, value := match[1] != "", match[2], cmp.Or(match[4], match[5])
		if match[3] != "" {
			x.skipped, value = append(x.skipped, Skipped{ExternalEntity, value}), ""
		}
		if _, repeat := e.declared[name]; !isParameter && !repeat {
			e.declared[name], names = value, append(names, name)
		}
	}
	for _, name := range names {
		e.value(name, 0)
	}
	// The decoder expands without a limit, so the uses are counted first.
	size := len(x.text)
	for after := range strings.SplitSeq(x.text[x.decoder.InputOffset():], "&") {
		name, _, _ := strings.Cut(after, ";")
		size += len(x.decoder.Entity[name])
	}
	if size > MaxBytes {
		x.fail("with its entities written out, the file is larger than the limit of %d MB", MaxBytes>>20)
	}
}

// entities expands entities that refer to one another.
type entities struct {
	reader   *xmlReader
	declared map[string]string
	room     int
}

func (e *entities) value(name string, depth int) string {
	x := e.reader
	if value, done := x.decoder.Entity[name]; done || x.err != nil {
		return value
	}
	rest, declared := e.declared[name]
	if !declared {
		return html.UnescapeString("&" + name + ";")
	}
	if depth > MaxNesting {
		x.fail("the entity %.40q refers to itself, or is nested deeper than the limit of %d", name, MaxNesting)
		return ""
	}
	var value strings.Builder
	for rest != "" && x.err == nil {
		piece, after, refers := strings.Cut(rest, "&")
		if rest = ""; refers {
			var inner string
			inner, rest, _ = strings.Cut(after, ";")
			piece += e.value(inner, depth+1)
		}
		if e.room -= len(piece); e.room < 0 {
			x.fail("the entities expand past the limit of %d MB", MaxEntityBytes>>20)
		}
		value.WriteString(piece)
	}
	x.decoder.Entity[name] = value.String()
	return value.String()
}
