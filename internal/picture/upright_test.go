package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"testing"
)

// photograph is 64 by 32 pixels, and white only in its top left corner.
func photograph(orientation byte) []byte {
	pixels := image.NewGray(image.Rect(0, 0, 64, 32))
	for i := range pixels.Pix {
		if i%64 < 16 && i/64 < 16 {
			pixels.Pix[i] = 255
		}
	}
	var out bytes.Buffer
	_ = jpeg.Encode(&out, pixels, nil) // a buffer takes all
	exif := []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00")
	return slices.Concat(out.Bytes()[:2], exif, []byte{orientation, 0, 0, 0, 0, 0, 0}, out.Bytes()[2:])
}

func TestUpright(t *testing.T) {
	for _, c := range []struct {
		orientation byte
		rotation    int
		white       image.Point
		width       int
	}{
		{1, 0, image.Pt(4, 4), 64}, {1, 90, image.Pt(28, 4), 32}, {1, 180, image.Pt(60, 28), 64}, {1, 270, image.Pt(4, 60), 32},
		{2, 0, image.Pt(60, 4), 64}, {3, 0, image.Pt(60, 28), 64}, {4, 0, image.Pt(4, 28), 64}, {5, 0, image.Pt(4, 4), 32},
		{6, 0, image.Pt(28, 4), 32}, {7, 0, image.Pt(28, 60), 32}, {8, 0, image.Pt(4, 60), 32},
		{6, 90, image.Pt(60, 28), 64}, {2, 90, image.Pt(28, 60), 32}, {6, 270, image.Pt(4, 4), 64},
	} {
		_, data := Attachment{MediaType: "image/jpeg", Rotation: c.rotation}.Upright(photograph(c.orientation))
		got, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if light, _, _, _ := got.At(c.white.X, c.white.Y).RGBA(); light < 0xc000 || got.Bounds().Dx() != c.width {
			t.Errorf("%+v: got %v, with %#x there", c, got.Bounds(), light)
		}
		// A reader that follows the camera's note must not turn it a second time.
		if view := cameraView(data); view != (turned{}) {
			t.Errorf("%+v: the result still says to turn it by %+v", c, view)
		}
	}
}

func TestUprightLeavesADamagedPictureAlone(t *testing.T) {
	whole := photograph(6)
	for size := range 100 {
		if _, data := (Attachment{Rotation: 90}).Upright(whole[:size]); len(data) != size {
			t.Errorf("%d bytes became %d", size, len(data))
		}
	}
}
