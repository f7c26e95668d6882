package rdf

import "strings"

// schemeLength is the length of an IRI's scheme with its colon, or 0 if the IRI is relative.
func schemeLength(iri string) int {
	for i := range len(iri) {
		switch c := iri[i]; {
		case isLetter(c), i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return i + 1
		default:
			return 0
		}
	}
	return 0
}

// Resolve resolves a reference against a base as RFC 3986 does. Unlike net/url it escapes nothing,
// since RDF compares IRIs character by character.
func Resolve(base, reference string) string {
	if base == "" || schemeLength(reference) > 0 {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	if reference == "" || reference[0] == '#' {
		return base + reference
	}
	base, _, _ = strings.Cut(base, "?")
	if reference[0] == '?' {
		return base + reference
	}
	scheme := base[:schemeLength(base)]
	baseAuthority, basePath := cutAuthority(base[len(scheme):])
	tail := ""
	if i := strings.IndexAny(reference, "?#"); i >= 0 {
		reference, tail = reference[:i], reference[i:]
	}
	authority, path := cutAuthority(reference)
	if authority == "" {
		authority = baseAuthority
		if baseAuthority != "" && basePath == "" {
			basePath = "/"
		}
		if path[0] != '/' {
			path = basePath[:strings.LastIndexByte(basePath, '/')+1] + path
		}
	}
	return scheme + authority + removeDotSegments(path) + tail
}

func cutAuthority(s string) (authority, path string) {
	if !strings.HasPrefix(s, "//") {
		return "", s
	}
	if i := strings.IndexByte(s[2:], '/'); i >= 0 {
		return s[:i+2], s[i+2:]
	}
	return s, ""
}

func removeDotSegments(path string) string {
	if !strings.Contains(path, ".") {
		return path
	}
	root := ""
	if path[0] == '/' {
		root, path = "/", path[1:]
	}
	segments := strings.Split(path, "/")
	kept := segments[:0]
	for i, segment := range segments {
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
			continue
		}
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return root + strings.Join(kept, "/")
}
