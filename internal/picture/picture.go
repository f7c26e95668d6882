// Package picture recognises the photographs and scans of an answer, and says what text stands for them.
package picture

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"slices"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"zhubi/internal/problem"
)

// The limits on one answer's pictures.
const (
	MaxBytes  = 20 << 20
	MaxPixels = 120_000_000
	MaxCount  = 20
)

// MaxFileBytes bounds the pictures of one workbook or archive. A workbook's are all in memory while it is read.
// Pictures hardly compress, so only bitmaps, or one picture in many cells, come near it.
const MaxFileBytes = 96 << 20

// File is a picture as it arrived. Its name is used only in messages.
type File struct {
	Name string
	Data []byte `json:"-"`
	// Load stands in for Data where the picture is in an archive, so that only one need be unpacked at a time.
	Load func() ([]byte, error) `json:"-"`
}

// Content returns the file's bytes.
func (f File) Content() ([]byte, error) {
	if f.Load != nil {
		return f.Load()
	}
	return f.Data, nil
}

// Attachment names a stored picture.
type Attachment struct {
	// ID is a digest of the content, so a picture that is sent again is the same picture.
	ID        string `json:"id"`
	MediaType string `json:"media_type"`
	Bytes     int    `json:"bytes"`
	Rotation  int    `json:"rotation,omitempty" doc:"Degrees clockwise by which a teacher has turned it. The file stays as it came."`
}

type format struct {
	extension string
	// measure is nil for what browsers and language models cannot read, which is kept to be downloaded.
	measure func(io.Reader) (image.Config, error)
}

var formats = map[string]format{
	"image/jpeg": {".jpg", jpeg.DecodeConfig}, "image/png": {".png", png.DecodeConfig}, "image/gif": {".gif", gif.DecodeConfig},
	"image/webp": {".webp", webp.DecodeConfig}, "image/bmp": {".bmp", measureBitmap},
	"application/pdf": {".pdf", nil}, "image/heic": {".heic", nil}, "image/tiff": {".tif", nil},
}

// measureBitmap lets through the kinds that only browsers decode, such as a scanner's with one bit a pixel.
func measureBitmap(r io.Reader) (image.Config, error) {
	config, err := bmp.DecodeConfig(r)
	if errors.Is(err, bmp.ErrUnsupported) {
		err = nil
	}
	return config, err
}

// Viewable reports whether a browser can show the picture in a page.
func (a Attachment) Viewable() bool { return formats[a.MediaType].measure != nil }

// FileName is for a download, and names no student.
func (a Attachment) FileName() string { return a.ID + formats[a.MediaType].extension }

// MediaType goes by the content, since names often carry the wrong extension. It is empty for what is no picture.
func MediaType(data []byte) string {
	switch sniffed := http.DetectContentType(data); {
	case formats[sniffed].extension != "":
		return sniffed
	case bytes.HasPrefix(data, []byte("II*\x00")), bytes.HasPrefix(data, []byte("MM\x00*")):
		return "image/tiff"
	case len(data) >= 12 && slices.Contains([]string{"ftypheic", "ftypheix", "ftypmif1"}, string(data[4:12])):
		return "image/heic"
	}
	return ""
}

// Identify refuses a file that is no picture, or is past the limits.
func Identify(f File) (Attachment, error) {
	data, err := f.Content()
	place, mediaType := problem.Place{File: f.Name}, MediaType(data)
	switch measure := formats[mediaType].measure; {
	case err != nil:
		return Attachment{}, Damaged.At(place)
	case len(data) > MaxBytes:
		return Attachment{}, TooLarge.At(place, MaxBytes>>20, MaxPixels/1_000_000)
	case mediaType == "":
		return Attachment{}, notAPicture.At(place)
	case measure != nil:
		size, err := measure(bytes.NewReader(data))
		if err != nil {
			return Attachment{}, Damaged.At(place)
		}
		if size.Width*size.Height > MaxPixels {
			return Attachment{}, TooLarge.At(place, MaxBytes>>20, MaxPixels/1_000_000)
		}
	}
	digest := sha256.Sum256(data)
	return Attachment{ID: hex.EncodeToString(digest[:16]), MediaType: mediaType, Bytes: len(data)}, nil
}

// IdentifyAll is [Identify] for the pictures of one answer. The result follows the files.
func IdentifyAll(files []File) (attachments []Attachment, err error) {
	if len(files) > MaxCount {
		return nil, tooMany.At(problem.Place{}, MaxCount)
	}
	for _, f := range files {
		attachment, err := Identify(f)
		if err != nil {
			return nil, err
		}
		attachments = append(attachments, attachment)
	}
	return attachments, nil
}

// NotKept words a refusal of [Identify] as a warning about one place in a larger file.
func NotKept(place problem.Place, refusal error) problem.Problem {
	why, _ := errors.AsType[problem.Problem](refusal)
	why.Place = problem.Place{}
	return notKept.At(place, why)
}

var (
	notKept     = problem.NewKind("picture_not_kept", "%s; it was not kept, and its answer waits for a person", "%s。这张图片没有保存，对应的作答将等待人工评阅")
	TooLarge    = problem.NewKind("picture_too_large", "a picture may have at most %d MiB and %d million pixels", "每张图片最大 %d MB、%d00 万像素")
	Damaged     = problem.NewKind("bad_picture", "the picture is damaged", "图片已损坏，无法打开")
	notAPicture = problem.NewKind("bad_picture", "this is not a JPEG, PNG, GIF, WebP, BMP, HEIC, TIFF or PDF file", "这不是 JPEG、PNG、GIF、WebP、BMP、HEIC、TIFF 或 PDF 文件")
	tooMany     = problem.NewKind("too_many_pictures", "an answer may have at most %d pictures", "一份作答最多 %d 张图片")
)
