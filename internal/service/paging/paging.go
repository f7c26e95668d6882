// Package paging cuts lists into pages.
package paging

import (
	"encoding/base64"
	"encoding/json"
	"strconv"

	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const (
	DefaultSize = 100
	MaxSize     = 1000
)

// Page asks for part of a list. Its zero value is the first [DefaultSize] items.
type Page struct {
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"0" maximum:"1000" doc:"The most items to return; 100 by default."`
}

// List is one page.
type List[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// Size is the most items on the page.
func (p Page) Size() int {
	if p.Limit <= 0 {
		return DefaultSize
	}
	return min(p.Limit, MaxSize)
}

// After pages by key: read returns up to limit items beyond the key, which is zero for the first page.
func After[T, K any](p Page, key func(T) K, read func(after K, limit int) ([]T, error)) (List[T], error) {
	var after K
	if p.Cursor != "" {
		if text, err := base64.RawURLEncoding.DecodeString(p.Cursor); err != nil || json.Unmarshal(text, &after) != nil {
			return List[T]{}, refusal.BadCursor.With()
		}
	}
	items, err := read(after, p.Size()+1)
	if err != nil || len(items) <= p.Size() {
		return List[T]{Items: items}, err
	}
	text, err := json.Marshal(key(items[p.Size()-1]))
	return List[T]{items[:p.Size()], base64.RawURLEncoding.EncodeToString(text)}, err
}

// Numbered is the n-th page of a given size, from 1, of any list but those of scores, students and changed scores.
func Numbered(n, size int) Page {
	page := Page{Limit: size}
	page.Cursor = base64.RawURLEncoding.EncodeToString(strconv.AppendInt(nil, int64(max(n, 1)-1)*int64(page.Size()), 10))
	return page
}

// Of pages by position.
func Of[T any](p Page, read func(store.Window) ([]T, error)) (List[T], error) {
	var offset uint32
	return After(p, func(T) uint32 { return offset + uint32(p.Size()) }, func(after uint32, limit int) ([]T, error) {
		offset = after
		return read(store.Window{Offset: int(offset), Limit: limit})
	})
}

// OfSlice pages what is in memory.
func OfSlice[T any](p Page, items []T) (List[T], error) {
	return Of(p, func(w store.Window) ([]T, error) {
		return append([]T{}, items[min(w.Offset, len(items)):min(w.Offset+w.Limit, len(items))]...), nil
	})
}

// Convert makes one list of another.
func Convert[T, U any](list List[T], each func(T) (U, error)) (List[U], error) {
	converted := List[U]{make([]U, len(list.Items)), list.Next}
	for i, item := range list.Items {
		var err error
		if converted.Items[i], err = each(item); err != nil {
			return List[U]{}, err
		}
	}
	return converted, nil
}

// All reads every page of a list that is known to be short.
func All[T any](read func(Page) (List[T], error)) (items []T, err error) {
	for page := (Page{Limit: MaxSize}); ; {
		list, err := read(page)
		if items, page.Cursor = append(items, list.Items...), list.Next; err != nil || list.Next == "" {
			return items, err
		}
	}
}
