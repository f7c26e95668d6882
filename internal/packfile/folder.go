package packfile

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"zhubi/internal/problem"
	"zhubi/nlp/plaintext"
	"zhubi/ontology"
	"zhubi/ontology/rdf"
)

const (
	// MappingFile is the name of the mapping that travels inside a pack folder.
	MappingFile = "predicates.txt"
	// MaxFiles bounds the files of a pack folder.
	MaxFiles = 1000
)

var tooManyPackFiles = problem.NewKind("too_many_files",
	"the folder has more than %d files; keep only the ontology's own",
	"文件夹中的文件超过 %d 个，请只保留本体文件")

// packFile is a file of a pack folder, on disk or in an archive.
type packFile struct {
	name string
	open func() (io.ReadCloser, error)
}

// ReadFolder makes one pack of the files in a folder and its subfolders. The mapping, which may be nil,
// overrides the folder's own MappingFile. Location is used only in messages.
func ReadFolder(location, name string, folder fs.FS, mapping ontology.Predicates) (*ontology.Pack, error) {
	var files []packFile
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case len(files) > MaxFiles:
			return fs.SkipAll
		case entry.IsDir() && file != "." && isClutter(file):
			return fs.SkipDir
		case !entry.IsDir() && !isClutter(file):
			files = append(files, packFile{file, func() (io.ReadCloser, error) { return folder.Open(file) }})
		}
		return nil
	})
	if err != nil {
		return nil, Refusal(location, err)
	}
	return readPackFiles(location, name, files, mapping)
}

// zippedFolder lists the files of a ZIP archive that is not a workbook.
func zippedFolder(data []byte) (files []packFile, isFolder bool) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, false
	}
	for _, file := range archive.File {
		if file.Name == "[Content_Types].xml" || file.Name == "mimetype" {
			return nil, false
		}
		name, _ := plaintext.Decode([]byte(file.Name)) // Chinese Windows writes names in GBK
		if name = strings.ReplaceAll(name, `\`, "/"); !file.FileInfo().IsDir() && !isClutter(name) {
			files = append(files, packFile{name, file.Open})
		}
	}
	return files, true
}

// isClutter reports whether a path is of the kind that editors and systems leave beside an expert's files.
func isClutter(file string) bool {
	for part := range strings.SplitSeq(strings.ToLower(file), "/") {
		for _, prefix := range []string{".", "~$", "__macosx", "catalog-v", "readme", "license", "licence", "说明.", "thumbs.db", "desktop.ini"} {
			if strings.HasPrefix(part, prefix) {
				return true
			}
		}
	}
	return false
}

func readPackFiles(location, name string, files []packFile, mapping ontology.Predicates) (*ontology.Pack, error) {
	if len(files) > MaxFiles {
		return nil, tooManyPackFiles.At(problem.Place{File: location}, MaxFiles)
	}
	slices.SortFunc(files, func(a, b packFile) int { return strings.Compare(a.name, b.name) })
	isMapping := func(file packFile) bool { return strings.EqualFold(path.Base(file.name), MappingFile) }
	room := int64(rdf.MaxBytes)
	for _, file := range files {
		if !isMapping(file) {
			continue
		}
		data, err := file.read(&room)
		var own ontology.Predicates
		if err == nil {
			own, err = ontology.ReadPredicates(bytes.NewReader(data))
		}
		if err != nil {
			return nil, Refusal(path.Join(location, file.name), err)
		}
		mapping = mapping.Over(own)
	}
	builder := ontology.NewBuilder(mapping)
	extensions := strings.Fields(".ttl .nt .n3 .owl .owx .ofn .omn .obo .rdf .rdfs .skos .xml .jsonld .json .txt .csv .tsv .xlsx .xls")
	for _, file := range slices.DeleteFunc(files, isMapping) {
		if !slices.Contains(extensions, strings.ToLower(path.Ext(file.name))) {
			builder.Skip(file.name)
			continue
		}
		data, err := file.read(&room)
		if err == nil {
			err = addOntologyFile(builder, path.Join(location, file.name), data)
		}
		if err != nil {
			return nil, Refusal(path.Join(location, file.name), err)
		}
	}
	return builder.Pack(name), nil
}

// read takes the file's size from the room that the whole folder has.
func (f packFile) read(room *int64) ([]byte, error) {
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, *room+1))
	if *room -= int64(len(data)); *room < 0 {
		return nil, &plaintext.TooLargeError{Limit: rdf.MaxBytes}
	}
	return data, err
}
