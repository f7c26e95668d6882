package reading

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// Picture is an image in a paper. Its name comes from its bytes, so that it keeps the name when the paper is read again.
type Picture struct {
	Name string
	Data []byte
}

// PictureTag matches what stands for a picture in a question's text, and captures the picture's name.
// The grader reads an img tag as a picture.
var PictureTag = regexp.MustCompile(`<img src="([0-9a-f]{12})">`)

// MissingPicture stands for a picture that the file does not hold.
const MissingPicture = `<img src="000000000000">`

// Album gathers a paper's pictures, each once.
type Album struct{ byName map[string][]byte }

// Add keeps a picture, and returns the tag that stands for it.
func (a *Album) Add(data []byte) string {
	if a.byName == nil {
		a.byName = map[string][]byte{}
	}
	name := fmt.Sprintf("%.6x", sha256.Sum256(data))
	a.byName[name] = data
	return `<img src="` + name + `">`
}

// Pictures lists the pictures by name.
func (a *Album) Pictures() []Picture {
	var pictures []Picture
	for _, name := range slices.Sorted(maps.Keys(a.byName)) {
		pictures = append(pictures, Picture{name, a.byName[name]})
	}
	return pictures
}
