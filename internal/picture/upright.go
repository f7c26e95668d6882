package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
)

// Upright returns a picture as a teacher sees it, for a reader that takes pixels as they come: turned as its camera
// noted, and then by its rotation. One that needs no turning, or that cannot be decoded, is returned as it is.
func (a Attachment) Upright(data []byte) (mediaType string, upright []byte) {
	view := cameraView(data)
	if view == (turned{}) && a.Rotation == 0 {
		return a.MediaType, data
	}
	view.quarters = (view.quarters + a.Rotation/90) % 4
	var err error
	if view.source, _, err = image.Decode(bytes.NewReader(data)); err != nil {
		return a.MediaType, data
	}
	var out bytes.Buffer
	if _, photograph := view.source.(*image.YCbCr); photograph || a.MediaType == "image/jpeg" {
		mediaType, err = "image/jpeg", jpeg.Encode(&out, view, &jpeg.Options{Quality: 90})
	} else {
		mediaType, err = "image/png", png.Encode(&out, view)
	}
	if err != nil {
		return a.MediaType, data
	}
	return mediaType, out.Bytes()
}

// turned is a picture mirrored and then turned clockwise, without a copy of its pixels.
type turned struct {
	source   image.Image
	mirrored bool
	quarters int
}

func (t turned) ColorModel() color.Model { return color.RGBAModel }

func (t turned) Bounds() image.Rectangle {
	size := t.source.Bounds().Size()
	if t.quarters%2 == 1 {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Max: size}
}

func (t turned) At(x, y int) color.Color {
	size, corner := t.Bounds().Max, t.source.Bounds().Min
	for range t.quarters {
		x, y, size.X, size.Y = y, size.X-1-x, size.Y, size.X
	}
	if t.mirrored {
		x = size.X - 1 - x
	}
	return t.source.At(corner.X+x, corner.Y+y)
}

// cameraView reads a JPEG's Exif orientation, which browsers follow and decoders do not.
func cameraView(data []byte) turned {
	const orientationTag, entrySize = 0x0112, 12
	views := map[uint16]turned{
		2: {mirrored: true}, 3: {quarters: 2}, 4: {mirrored: true, quarters: 2},
		5: {mirrored: true, quarters: 3}, 6: {quarters: 1}, 7: {mirrored: true, quarters: 1}, 8: {quarters: 3},
	}
	exif := exifOf(data)
	if len(exif) < 8 {
		return turned{}
	}
	order := binary.ByteOrder(binary.BigEndian)
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif)-2)):]
	for count, entries := order.Uint16(directory), directory[2:]; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return views[order.Uint16(entries[8:])]
		}
	}
	return turned{}
}

// exifOf looks through the segments that come before a JPEG's pixels.
func exifOf(data []byte) []byte {
	const exifMarker, pixelsMarker = 0xe1, 0xda
	rest, isJPEG := bytes.CutPrefix(data, []byte{0xff, 0xd8})
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff && rest[1] != pixelsMarker {
		end := min(max(4, 2+int(binary.BigEndian.Uint16(rest[2:]))), len(rest))
		if exif, found := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); found && rest[1] == exifMarker {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}
