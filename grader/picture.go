package grader

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"zhubi/nlp"
)

// picture matches the ways in which exports stand in for an image or an attachment.
var picture = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\x{FFFC}|[\[【(](?:图片|图像|照片|附件|image|img|photo)\d*[\]】)]|=?(?:_xlfn\.)?dispimg\([^)]*\)|!\[[^\]]*\]\([^)]*\)|` +
		`data:image/\S+|(?:https?://)?[^\s,;。]*\.(?:png|jpe?g|gif|bmp|webp|heic|pdf|docx?)\b\S*|^https?://\S+$`)
})

// pictureWords are what students type beside a photo of their answer.
const pictureWords = "答案见如下上图所示片附件请看详解:,。. \n"

// pictures reports whether a text has a picture, and whether it has nothing else.
func pictures(text nlp.Text) (some, only bool) {
	if !slices.ContainsFunc(text.Runes, func(r rune) bool { return r == nlp.Picture || r == '图' || r == '附' || r == '照' }) && !hasLatinHint(text.Original) {
		return false, false
	}
	folded := text.String()
	rest := picture().ReplaceAllString(folded, "")
	return rest != folded, rest != folded && strings.Trim(rest, pictureWords) == ""
}

// OnlyPicture reports whether an answer has a picture, and no words but those that point to it.
func OnlyPicture(answer string) bool {
	_, only := pictures(nlp.Normalise(answer))
	return only
}

// hasLatinHint spares most answers the search for a picture's address or file name.
func hasLatinHint(text string) bool {
	if !strings.ContainsAny(text, ".gGtT") {
		return false
	}
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"img", "image", "photo", "http", ".png", ".jp", ".gif", ".bmp", ".webp", ".heic", ".pdf", ".doc"}, func(hint string) bool { return strings.Contains(text, hint) })
}
