// Package picturezip reads answers from a ZIP of pictures that are named by student and question.
package picturezip

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhubi/internal/exam"
	"zhubi/internal/picture"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/nlp/plaintext"
)

// The limits on an archive.
const (
	MaxFiles = 5000
	// longestName is in bytes, and is far more than any file system's names need.
	longestName = 1024
)

// Placed is a file, with the answer that its name makes it a picture of.
type Placed struct {
	File       string `json:"file"`
	StudentID  string `json:"student_id"`
	Name       string `json:"name,omitempty"`
	QuestionID string `json:"question_id"`
}

// Reading is what an archive holds. Its answers have pictures and no typed text.
type Reading struct {
	Answers  []exam.Answer
	Files    []Placed
	Warnings []problem.Problem
}

// Is tells an archive from a workbook or another office file, which is a ZIP too. A damaged one goes by its name.
func Is(name string, file io.ReaderAt, size int64) bool {
	archive, _ := zip.NewReader(file, size)
	if archive == nil {
		return slices.Contains([]string{".zip", ".rar", ".7z"}, strings.ToLower(path.Ext(name)))
	}
	return !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" || f.Name == "mimetype" })
}

// Read places each picture by its path, which may name one of the known students or a new one. Where a path names no
// question, the archive's own name may. The pictures are read from the file again whenever their content is wanted.
func Read(name string, file io.ReaderAt, size int64, questions []exam.Question, known []exam.Student) (Reading, error) {
	entries, err := list(name, file, size)
	if err != nil {
		return Reading{}, err
	}
	var r Reading
	var warn sheet.Warnings
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		other := !e.isPicture()
		if other {
			warn.Add(otherFile.At(problem.Place{File: e.path}))
		}
		return other
	})
	if len(entries) == 0 {
		return r, noPictures.At(problem.Place{File: name})
	}
	at := map[[2]string]int{}
	for i, owner := range newNamer(name, questions, known).owners(entries) {
		place := problem.Place{File: entries[i].path}
		if owner == nil {
			warn.Add(unplaced.At(place))
			continue
		}
		key := [2]string{owner.Student.ID, owner.QuestionID}
		if _, seen := at[key]; !seen {
			at[key], r.Answers = len(r.Answers), append(r.Answers, exam.Answer{Student: owner.Student, QuestionID: owner.QuestionID, Text: picture.Placeholder})
		}
		if page, err := entries[i].read(); err != nil {
			warn.Add(picture.NotKept(place, err))
		} else {
			r.Answers[at[key]].Pictures = append(r.Answers[at[key]].Pictures, page)
			r.Files = append(r.Files, Placed{place.File, owner.Student.ID, owner.Student.Name, owner.QuestionID})
		}
	}
	if len(r.Answers) == 0 {
		return r, nonePlaced.At(problem.Place{File: name}, entries[0].path)
	}
	r.Warnings = warn.List()
	return r, nil
}

// entry is a file of the archive.
type entry struct {
	*zip.File
	path string
}

// list returns the files that a person put in, with the pages of an answer in order.
func list(name string, file io.ReaderAt, size int64) (entries []entry, _ error) {
	place := problem.Place{File: name}
	// No path is ever opened, so one that the library finds unsafe does no harm.
	archive, _ := zip.NewReader(file, size)
	if archive == nil {
		return nil, notAZip.At(place)
	}
	var unzipped uint64
	for _, f := range archive.File {
		// Windows writes names in the system's own encoding, and macOS takes their accents apart.
		decoded, _ := plaintext.Decode([]byte(f.Name[:min(len(f.Name), longestName)]))
		e := entry{f, norm.NFC.String(strings.ReplaceAll(decoded, `\`, "/"))}
		if strings.HasSuffix(e.path, "/") || litter.MatchString(e.path) {
			continue
		}
		const encrypted = 1
		if f.Flags&encrypted != 0 {
			return nil, locked.At(place)
		}
		if unzipped += min(f.UncompressedSize64, picture.MaxFileBytes+1); unzipped > picture.MaxFileBytes || len(entries) == MaxFiles {
			return nil, tooLarge.At(place, MaxFiles, picture.MaxFileBytes>>20)
		}
		entries = append(entries, e)
	}
	keys := make(map[*zip.File]string, len(entries))
	for _, e := range entries {
		keys[e.File] = digits.ReplaceAllStringFunc(e.stem(), func(n string) string { return strings.Repeat("0", max(0, 20-len(n))) + n })
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(keys[a.File], keys[b.File]) })
	return entries, nil
}

var (
	litter     = regexp.MustCompile(`(?i)(^|/)(__macosx/|\.[^./]|thumbs\.db$|desktop\.ini$)`)
	extensions = regexp.MustCompile(`(?i)(\.(jpe?g|jfif|png|gif|webp|bmp|hei[cf]|tiff?|pdf))+$`)
	digits     = regexp.MustCompile(`\d+`)
)

// stem is the path without its extension, of which Windows lets people type a second.
func (e entry) stem() string { return celltext.Fold(extensions.ReplaceAllString(e.path, "")) }

func (e entry) isPicture() bool {
	if extensions.MatchString(e.path) {
		return true
	}
	const enough = 512
	start, _ := e.content(enough)
	return picture.MediaType(start) != ""
}

func (e entry) content(most int64) ([]byte, error) {
	file, err := e.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, min(e.UncompressedSize64, uint64(most))+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(file, most))
	return content.Bytes(), err
}

func (e entry) read() (picture.File, error) {
	file := picture.File{Name: e.path, Load: func() ([]byte, error) { return e.content(picture.MaxBytes + 1) }}
	_, err := picture.Identify(file)
	return file, err
}

const (
	namingEnglish = "name each picture by student and question, as in 001_3.jpg, or 001/3.jpg"
	namingChinese = "请按“学号_题号”命名，如 001_3.jpg；也可以每名学生一个文件夹，如 001/3.jpg"
)

var (
	notAZip    = problem.NewKind("bad_zip", "this is not a ZIP, or it is damaged; pack the pictures again as a ZIP", "这不是 ZIP 压缩包，或者已经损坏。请重新压缩为 ZIP 格式（不支持 RAR 和 7z）")
	locked     = problem.NewKind("locked_zip", "the ZIP has a password; pack it again without one", "压缩包设有密码，请去掉密码后重新压缩")
	tooLarge   = problem.NewKind("zip_too_large", "a ZIP may hold %d files and %d MiB; split it", "一个压缩包最多 %d 个文件、解压后最大 %d MB，请分成几个上传")
	noPictures = problem.NewKind("no_pictures", "the ZIP holds no pictures; unpack any sheet or other ZIP that is in it, and upload that", "压缩包里没有图片。如果里面是表格或另一个压缩包，请解压后再上传")
	otherFile  = problem.NewKind("not_a_picture", "this is not a picture, and was left out", "这不是图片，没有导入")
	unplaced   = problem.NewKind("picture_unplaced", "the name does not say which student and question this is, so it was left out; "+namingEnglish, "看不出是哪名学生的哪道题，没有导入。"+namingChinese)
	nonePlaced = problem.NewKind("pictures_unplaced", "names such as %q do not say which student and question a picture is; "+namingEnglish, "从“%s”这样的文件名看不出是哪名学生的哪道题。"+namingChinese)
)
