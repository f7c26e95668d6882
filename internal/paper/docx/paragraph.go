package docx

import (
	"cmp"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/nlp"
)

// smallestPicture is the least height of a picture that says something, in EMU: 6 points. Sites hide smaller ones as marks.
const smallestPicture = 76_201

// look is how a run of text is set.
type look struct {
	// underlined also stands for the dots that stress Chinese characters.
	underlined bool
	// align is "superscript", "subscript" or anything else.
	align string
	// stress is [reading.Bold], [reading.Coloured] or 0.
	stress rune
}

type run struct {
	look
	text []byte
}

// paragraph gathers the runs of one paragraph.
type paragraph struct {
	*reader
	runs  []run
	look  look
	boxes []string
	// field has the instructions of the fields that are open.
	field      []run
	fieldDepth int
}

func appendRun(runs []run, l look, text string) []run {
	if len(runs) == 0 || runs[len(runs)-1].look != l {
		runs = append(runs, run{look: l})
	}
	last := &runs[len(runs)-1]
	last.text = append(last.text, text...)
	return runs
}

func (p *paragraph) write(text string) { p.runs = appendRun(p.runs, p.look, text) }

func (p *paragraph) writeEquation(text string) {
	p.write("")
	last := &p.runs[len(p.runs)-1]
	last.text = appendEquation(last.text, text)
}

// characters are the elements that stand for one character.
var characters = map[string]string{"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}

func (p *paragraph) walk(parent *node) {
	for _, n := range parent.elements() {
		switch n.name {
		case "r":
			p.run(n)
		case "t":
			p.write(strings.Map(fromSymbolFont, string(n.text)))
		case "br", "cr":
			p.runs = appendRun(p.runs, look{}, "\n")
		case "sym":
			p.write(symbol(n))
		case "oMath":
			p.writeEquation(equation(n))
		case "instrText", "fldChar", "fldSimple":
			p.readField(n)
		case "ruby":
			p.walk(n.child("rubyBase"))
			p.write("(")
			p.walk(n.child("rt"))
			p.write(")")
		case "drawing", "pict", "object":
			p.drawing(n, false)
		default:
			if c := characters[n.name]; c != "" {
				p.write(c)
			} else if !slices.Contains(unseen, n.name) {
				p.walk(n)
			}
		}
	}
}

func (p *paragraph) run(n *node) {
	p.look = look{}
	if properties := n.child("rPr"); properties != nil {
		if properties.child("strike").isOn() || properties.child("dstrike").isOn() {
			return
		}
		p.look = look{p.styles.property(properties, "u").isOn() || properties.child("em").isOn(), p.styles.property(properties, "vertAlign").value(), stressOf(properties)}
	}
	p.walk(n)
	p.look = look{}
}

// leastTint is how far a colour's strongest and weakest channels must differ for it not to be a black or a grey.
const leastTint = 64

func stressOf(properties *node) rune {
	channels, _ := hex.DecodeString(properties.child("color").value()) // empty for "auto"
	switch {
	case len(channels) > 0 && slices.Max(channels)-slices.Min(channels) >= leastTint, properties.child("highlight").isOn():
		return reading.Coloured
	case properties.child("b").isOn():
		return reading.Bold
	}
	return 0
}

// readField writes out an EQ field, which has no stored result. Any other field is followed by its own.
func (p *paragraph) readField(n *node) {
	switch {
	case n.name == "fldSimple":
		p.writeEquation(fieldEquation(n.attr("instr")))
		p.walk(n)
	case n.name == "instrText":
		p.field = appendRun(p.field, look{align: p.look.align}, string(n.text))
	case n.attr("fldCharType") == "begin":
		p.fieldDepth++
	case n.attr("fldCharType") == "end":
		if p.fieldDepth--; p.fieldDepth <= 0 {
			p.writeEquation(fieldEquation(onTheLine(p.field)))
			p.field, p.fieldDepth = nil, 0
		}
	}
}

// drawing writes the pictures of a drawing, and sets its text boxes and floating pictures aside.
func (p *paragraph) drawing(n *node, floats bool) {
	floats = floats || n.name == "anchor" || strings.Contains(n.attr("style"), "position:absolute")
	height := n.child("extent").attr("cy")
	switch {
	case n.name == "Fallback", n.child("control") != nil, height != "" && integer(height) < smallestPicture && n.name == "inline":
	case n.name == "txbxContent":
		p.boxes = append(p.boxes, p.blocks(n)...)
	case n.name == "blip", n.name == "imagedata":
		if relation := cmp.Or(n.attr("embed"), n.attr("id"), n.attr("link")); relation != "" && floats {
			p.boxes = append(p.boxes, p.picture(relation))
		} else if relation != "" {
			p.runs = appendRun(p.runs, look{underlined: p.look.underlined}, p.picture(relation))
		}
	case n.name == "chart":
		p.write(reading.MissingPicture)
	default:
		for _, child := range n.children {
			p.drawing(child, floats)
		}
	}
}

func onTheLine(runs []run) string {
	var text strings.Builder
	for _, r := range runs {
		switch r.align {
		case "superscript":
			text.WriteString(nlp.Superscript(string(r.text)))
		case "subscript":
			text.WriteString(nlp.Subscript(string(r.text)))
		default:
			text.Write(r.text)
		}
	}
	return text.String()
}

func (p *paragraph) String() string {
	var text strings.Builder
	for runs := slices.DeleteFunc(p.runs, func(r run) bool { return len(r.text) == 0 }); len(runs) > 0; {
		end := 1
		for end < len(runs) && runs[end].underlined == runs[0].underlined && (runs[0].underlined || runs[end].stress == runs[0].stress) {
			end++
		}
		if stretch := onTheLine(runs[:end]); runs[0].underlined {
			text.WriteString(underlined(stretch))
		} else if runs[0].stress != 0 && strings.TrimSpace(stretch) != "" {
			text.WriteString(string(runs[0].stress) + stretch + string(reading.Plain))
		} else {
			text.WriteString(stretch)
		}
		runs = runs[end:]
	}
	return text.String()
}

var blankLabel = regexp.MustCompile(`^[\s\p{Zs}]+([①-⑳]|[(（]\d{1,2}[)）])[\s\p{Zs}]+$`)

// underlined makes a blank of underlined space, which may hold its label, and marks any other underlined text.
func underlined(text string) string {
	if strings.Trim(text, " \t\u3000\u00a0▲") == "" {
		return reading.Blank
	}
	if m := blankLabel.FindStringSubmatch(text); m != nil {
		return reading.Blank + m[1] + reading.Blank
	}
	return string(reading.UnderlineOn) + text + string(reading.UnderlineOff)
}

// symbolFont pairs the codes of the Symbol font with the characters that they show.
var symbolFont = [2][]rune{
	[]rune("abcdefghijklmnpqrstuwxyzDFGLPQSWY^@\x5c£¥«¬\u00ad®¯°±³´¸¹º»ÆÇÈÌÍÎÏÐÖ×Þ¢"),
	[]rune("αβχδεφγηιϕκλμνπθρστυωξψζΔΦΓΛΠΘΣΩΨ⊥≌∴≤∞↔←↑→↓°±≥×÷≠≡≈∅∩∪⊂⊆∈∉∠√·⇒′"),
}

// fromSymbolFont reads the private characters as which Word stores text in the Symbol font.
func fromSymbolFont(r rune) rune {
	if r < 0xF020 || r > 0xF0FF {
		return r
	}
	if i := slices.Index(symbolFont[0], r-0xF000); i >= 0 {
		return symbolFont[1][i]
	}
	return r - 0xF000
}

func symbol(n *node) string {
	code, _ := strconv.ParseUint(n.attr("char"), 16, 16)
	if !strings.HasPrefix(n.attr("font"), "Wingdings") {
		return string(fromSymbolFont(rune(code&0xFF | 0xF000)))
	}
	return cmp.Or(dingbats[n.attr("font")][code&0xFF], "□")
}

// dingbats are the ticks and crosses with which true-or-false keys are typed.
var dingbats = map[string]map[uint64]string{
	"Wingdings":   {0xFC: "√", 0xFE: "√", 0xFB: "×", 0xFD: "×"},
	"Wingdings 2": {0x50: "√", 0x52: "√", 0x4F: "×", 0x51: "×"},
}
