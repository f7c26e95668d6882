package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/packfile"
	"zhubi/nlp/cilin"
	"zhubi/ontology"
)

// dataFolder is the value of --data.
type dataFolder string

func (d *dataFolder) register(command *cobra.Command) {
	folder := os.Getenv("ZHUBI_DATA")
	if user, err := os.UserConfigDir(); folder == "" && err == nil {
		folder = filepath.Join(user, "zhubi")
	}
	command.Flags().StringVar((*string)(d), "data", folder, "`folder` of the database and installed dictionaries; ZHUBI_DATA sets the default")
}

var errNoDataFolder = errors.New("there is no data folder: give one with --data or ZHUBI_DATA")

// path returns the path of something in the folder.
func (d dataFolder) path(elements ...string) (string, error) {
	if d == "" {
		return "", errNoDataFolder
	}
	return filepath.Join(string(d), filepath.Join(elements...)), nil
}

func (d dataFolder) cilinPath() (string, error) { return d.path("dictionaries", "cilin.txt") }

// installedCilin returns nil if the full Cilin is not installed.
func (d dataFolder) installedCilin() (*cilin.Thesaurus, error) {
	var thesaurus *cilin.Thesaurus
	path, err := d.cilinPath()
	if err == nil {
		thesaurus, err = readThesaurus(path, "cilin")
	}
	if err != nil && !errors.Is(err, errNoDataFolder) && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("the installed Cilin cannot be read: %w; run \"zhubi dictionaries install cilin\" again", err)
	}
	return thesaurus, nil
}

// resourceFlags are the flags of every command that compares words.
type resourceFlags struct {
	data       dataFolder
	cilin      string
	ontologies []string
	mapping    mappingFlag
	// command, if set, is told what a pack skipped.
	command *cobra.Command
}

func (f *resourceFlags) register(command *cobra.Command) {
	f.data.register(command)
	command.Flags().StringVar(&f.cilin, "cilin", "", "thesaurus `file` in Cilin's format (default: the installed Cilin, or else the core thesaurus)")
	command.Flags().StringArrayVar(&f.ontologies, "ontology", nil,
		"ontology `file`, term list or spreadsheet, pack folder, or bundled pack ("+strings.Join(ontology.BundledNames(), ", ")+"); may be repeated")
	f.mapping.register(command)
	f.command = command
}

// mappingFlag is the value of --map.
type mappingFlag struct{ predicates ontology.Predicates }

func (m *mappingFlag) register(command *cobra.Command) {
	m.predicates = ontology.Predicates{}
	command.Flags().Var(m, "map", "read an ontology's predicate or column as `NAME=MEANING` ("+ontology.RelationWords()+"); may be repeated")
}

func (m *mappingFlag) Set(entry string) error { return m.predicates.Set(entry) }
func (m *mappingFlag) String() string         { return "" }
func (m *mappingFlag) Type() string           { return "mapping" }

// resources are the dictionaries that the flags chose.
type resources struct {
	thesaurus *cilin.Thesaurus
	ontology  *ontology.Ontology
	packs     []*ontology.Pack
}

func (f *resourceFlags) load() (resources, error) {
	thesaurus, err := f.loadThesaurus()
	if err != nil {
		return resources{}, err
	}
	packs := make([]*ontology.Pack, len(f.ontologies))
	for i, source := range f.ontologies {
		if packs[i], err = f.loadPack(source); err != nil {
			return resources{}, err
		}
	}
	return resources{thesaurus, ontology.New(packs...), packs}, nil
}

func (f *resourceFlags) loadPack(source string) (*ontology.Pack, error) {
	pack, err := readPack(source, f.mapping.predicates)
	if err == nil {
		err = exam.ValidateOntology(pack, source)
	}
	if err == nil && f.command != nil {
		warn(f.command, exam.SkippedProblems(pack.Skipped()))
	}
	return pack, err
}

// String names the dictionaries and their versions, for reports.
func (r resources) String() string {
	text := fmt.Sprintf("thesaurus: %s (%s)", r.thesaurus.Name(), r.thesaurus.Version())
	for _, pack := range r.ontology.Packs() {
		text += fmt.Sprintf("; ontology: %s (%s)", pack.Name, pack.Version)
	}
	return text
}

func (f *resourceFlags) loadThesaurus() (*cilin.Thesaurus, error) {
	if f.cilin != "" {
		return readThesaurus(f.cilin, filepath.Base(f.cilin))
	}
	if installed, err := f.data.installedCilin(); installed != nil || err != nil {
		return installed, err
	}
	return cilin.Core()
}

func readThesaurus(path, name string) (*cilin.Thesaurus, error) {
	return readResource(path, func(r io.Reader) (*cilin.Thesaurus, error) { return cilin.Read(r, name) })
}

// readPack takes a bundled pack's name or a path; "./NAME" is a file that has a bundled pack's name.
func readPack(source string, mapping ontology.Predicates) (*ontology.Pack, error) {
	bundled := ontology.BundledNames()
	if slices.Contains(bundled, source) {
		return ontology.Bundled(source)
	}
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is neither a file nor a bundled pack (%s)", source, strings.Join(bundled, ", "))
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		folder, _ := filepath.Abs(source) // only to name the pack when the source is "."
		return packfile.ReadFolder(source, filepath.Base(folder), os.DirFS(source), mapping)
	}
	return packfile.Read(source, file, mapping)
}

// readResource reads a file with read, and names the file in any error.
func readResource[T any](path string, read func(io.Reader) (T, error)) (resource T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return resource, err
	}
	defer file.Close()
	resource, err = read(file)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return resource, err
}
