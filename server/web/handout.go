package web

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"net"
	"net/url"
	"strings"
	"time"

	qrcode "github.com/skip2/go-qrcode"

	"zhubi/internal/sheet"
)

// handout is a batch of students' links, which are shown once.
type handout struct {
	// Start is what comes before each token.
	Start string
	// Local is set when the address is one that only this computer can open.
	Local bool
	rows  [][]any
}

// newHandout takes the path that the tokens follow.
func (v *visit) newHandout(path string) handout {
	// The browser knows the address by which it came, even through a proxy.
	origin, err := url.Parse(v.gin.GetHeader("Origin"))
	if err != nil || origin.Host == "" {
		origin = &url.URL{Scheme: "http", Host: v.gin.Request.Host}
	}
	return handout{Start: origin.String() + path, Local: origin.Hostname() == "localhost" || net.ParseIP(origin.Hostname()).IsLoopback()}
}

func (h *handout) add(id, name, class, token string, expires time.Time) {
	h.rows = append(h.rows, []any{id, name, class, h.Start + token, expires.Local().Format("2006-01-02 15:04")})
}

// Workbook is in the page itself, since the server cannot make it again.
func (h handout) Workbook() (template.URL, error) {
	var workbook bytes.Buffer
	err := sheet.WriteTable(&workbook, sheet.XLSX, []string{"学号", "姓名", "班级", "链接", "有效期至"}, h.rows)
	return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(workbook.Bytes())), err
}

// drawing is a square of some size, with a path through it.
type drawing struct {
	Size int
	Path string
}

// Code draws a link as a QR code.
func (h handout) Code(token string) (drawing, error) {
	code, err := qrcode.New(h.Start+token, qrcode.Medium)
	if err != nil {
		return drawing{}, err
	}
	var path strings.Builder
	rows := code.Bitmap()
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return drawing{len(rows), path.String()}, nil
}
