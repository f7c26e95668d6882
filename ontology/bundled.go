package ontology

import (
	"io/fs"
	"path"
	"strings"

	"zhubi/dictionaries"
)

const bundledFolder, bundledExtension = "ontologies", ".ttl"

// BundledNames lists the packs that are built in.
func BundledNames() []string {
	names, _ := fs.Glob(dictionaries.Ontologies, bundledFolder+"/*"+bundledExtension) // only a malformed pattern fails
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), bundledExtension)
	}
	return names
}

// Bundled reads a built-in pack. For a name not in BundledNames the error is fs.ErrNotExist.
func Bundled(name string) (*Pack, error) {
	file, err := dictionaries.Ontologies.Open(bundledFolder + "/" + name + bundledExtension)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, name, nil)
}
