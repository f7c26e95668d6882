package service

import (
	"encoding/base64"
	"encoding/json"
	"strconv"

	"zhubi/internal/store"
)

// Page asks for part of a list. Its zero value is the first [DefaultPageSize] items.
type Page struct {
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"0" maximum:"1000" doc:"The most items to return; 100 by default."`
}

// List is one page.
type List[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

func (p Page) size() int {
	if p.Limit <= 0 {
		return DefaultPageSize
	}
	return min(p.Limit, MaxPageSize)
}

// pageAfter pages by key: read returns up to limit items beyond the key, which is zero for the first page.
func pageAfter[T, K any](p Page, key func(T) K, read func(after K, limit int) ([]T, error)) (List[T], error) {
	var after K
	if p.Cursor != "" {
		if text, err := base64.RawURLEncoding.DecodeString(p.Cursor); err != nil || json.Unmarshal(text, &after) != nil {
			return List[T]{}, badCursor.with()
		}
	}
	items, err := read(after, p.size()+1)
	if err != nil || len(items) <= p.size() {
		return List[T]{Items: items}, err
	}
	text, err := json.Marshal(key(items[p.size()-1]))
	return List[T]{items[:p.size()], base64.RawURLEncoding.EncodeToString(text)}, err
}

// NumberedPage is the n-th page of a given size, from 1, of any list but Scores, Students and RegradeChanges.
func NumberedPage(n, size int) Page {
	page := Page{Limit: size}
	page.Cursor = base64.RawURLEncoding.EncodeToString(strconv.AppendInt(nil, int64(max(n, 1)-1)*int64(page.size()), 10))
	return page
}

// pageOf pages by position.
func pageOf[T any](p Page, read func(store.Window) ([]T, error)) (List[T], error) {
	var offset uint32
	return pageAfter(p, func(T) uint32 { return offset + uint32(p.size()) }, func(after uint32, limit int) ([]T, error) {
		offset = after
		return read(store.Window{Offset: int(offset), Limit: limit})
	})
}

// pageOfSlice pages what is in memory.
func pageOfSlice[T any](p Page, items []T) (List[T], error) {
	return pageOf(p, func(w store.Window) ([]T, error) {
		return append([]T{}, items[min(w.Offset, len(items)):min(w.Offset+w.Limit, len(items))]...), nil
	})
}

// convert makes one list of another.
func convert[T, U any](list List[T], each func(T) (U, error)) (List[U], error) {
	converted := List[U]{make([]U, len(list.Items)), list.Next}
	for i, item := range list.Items {
		var err error
		if converted.Items[i], err = each(item); err != nil {
			return List[U]{}, err
		}
	}
	return converted, nil
}
