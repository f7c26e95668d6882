// Package picturetest makes pictures and archives for tests.
package picturetest

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"unicode/utf8"
)

// PNG is a picture of stripes, which differs with its label.
func PNG(label string) []byte {
	const width, height = 320, 160
	bits, picture := crc32.ChecksumIEEE([]byte(label)), image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White, color.Black})
	for i := range picture.Pix {
		picture.Pix[i] = uint8(bits >> (i % width / 10) & 1)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes all
	return out.Bytes()
}

// Zip has a file for each pair of name and content.
func Zip(pairs ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: pairs[i], Method: zip.Deflate, NonUTF8: !utf8.ValidString(pairs[i])})
		_, _ = file.Write([]byte(pairs[i+1]))
	}
	_ = archive.Close()
	return out.Bytes()
}

// ZipOf has, under each name, the [PNG] of that name.
func ZipOf(names ...string) []byte {
	var pairs []string
	for _, name := range names {
		pairs = append(pairs, name, string(PNG(name)))
	}
	return Zip(pairs...)
}
