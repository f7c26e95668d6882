// Package lists has what package slices lacks.
package lists

// Map converts each item. The result is never nil, so that JSON shows it as a list.
func Map[T, U any](items []T, each func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}

// Set holds true for each item.
func Set[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
