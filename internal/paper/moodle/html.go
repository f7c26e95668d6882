package moodle

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"zhubi/internal/paper/reading"
	"zhubi/nlp"
)

var emptyLines = regexp.MustCompile(`[ \t]*\n\s*`)

// plainText writes HTML as text. Pictures gives the tag of each file that an img may name.
func plainText(source string, pictures map[string]string) string {
	var text strings.Builder
	script := func(text string) string { return text }
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			text.WriteString(script(strings.ReplaceAll(token.Data, "\u00a0", " ")))
			continue
		}
		switch opens := token.Type != html.EndTagToken; token.Data {
		case "sup", "sub", "style", "script":
			if script = func(text string) string { return text }; opens {
				script = scripts[token.Data]
			}
		case "img":
			text.WriteString(cmp.Or(pictures[fileOf(token)], reading.MissingPicture))
		case "td", "th":
			if !opens {
				text.WriteString("\t")
			}
		case "br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6":
			text.WriteString("\n")
		}
	}
	return strings.TrimSpace(emptyLines.ReplaceAllString(text.String(), "\n"))
}

func unseen(string) string { return "" }

var scripts = map[string]func(string) string{"sup": nlp.Superscript, "sub": nlp.Subscript, "style": unseen, "script": unseen}

func fileOf(img html.Token) string {
	for _, attribute := range img.Attr {
		if address, err := url.Parse(attribute.Val); attribute.Key == "src" && err == nil {
			return path.Base(address.Path)
		}
	}
	return ""
}
