package reading

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

// Picture is an image in a paper. Its name comes from its bytes, so that it keeps the name when the paper is read again.
type Picture struct {
	Name string
	Data []byte
}

// MissingPicture stands for a picture that the file does not hold.
const MissingPicture = `<img src="000000000000">`

// Album gathers a paper's pictures, each once.
type Album struct{ byName map[string][]byte }

// Add keeps a picture, and returns the [exam.PictureTag] that stands for it.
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
