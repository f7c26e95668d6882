package picturezip

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/picture"
	"zhubi/internal/picture/picturetest"
	"zhubi/internal/problem"
)

func questionsOf(ids string) []exam.Question {
	return lists.Map(strings.Fields(ids), func(id string) exam.Question { return exam.Question{ID: id} })
}

var class = []exam.Student{
	{ID: "001", Name: "学生甲", Class: "高一1班"}, {ID: "002", Name: "学生乙", Class: "高一1班"}, {ID: "003", Name: "学生丙", Class: "高一1班"},
	{ID: "高一2班-07", Name: "学生丁", Class: "高一2班"}, {ID: "高一3班-07", Name: "学生戊", Class: "高一3班"}, {ID: "S-9", Name: "Student Nine"},
}

func placing(t *testing.T, archive string, known []exam.Student, names ...string) string {
	t.Helper()
	r, err := read(archive, picturetest.ZipOf(names...), questionsOf("1 2 3 4-1 4-2 二-1"), known)
	if p, refused := errors.AsType[problem.Problem](err); refused {
		return p.Code
	}
	said := lists.Map(r.Answers, func(a exam.Answer) string {
		return fmt.Sprintf("%s:%s×%d", a.Student.ID, a.QuestionID, len(a.Pictures))
	})
	return strings.Join(append(said, lists.Map(r.Warnings, func(p problem.Problem) string { return p.Code })...), " ")
}

func TestNamesAsPeopleGiveThem(t *testing.T) {
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(`期中\学生乙\第三题.jpg`)
	for _, name := range []string{
		"002_3.jpg", "002-3.JPG", "002 3.jpeg", "002.3.png", "2_3.jpg", "002_03.jpg", "００２＿３.jpg", "002_3.jpg.jpg", "002_3", "002/3.jpg", "3_002.jpg",
		"002_Q3.png", "002q3.png", "002第3题.jpg", "第3题_002.jpg", "第三题/002.jpg", "学生乙_3.jpg", "学生乙第3题.jpg", "002学生乙-3.jpg", "学生乙_002_题3.jpg",
		"002_3_1.jpg", "002_3 (2).jpg", "002_3 - 副本.jpg", "002_第3题_第2页.jpg", "002_3_p2.jpg", "期中考试 2027/扫描/002_3.jpg", "高一(1)班/002 学生乙/第3题.jpg",
		"第3题/学生乙/IMG_0001.jpg", "第3题/学生乙/微信图片_20270101120000.jpg", "学生乙_12345_assignsubmission_file_/3.jpg", "./002_3.jpg", "../002_3.jpg", gbk,
	} {
		if got := placing(t, "a.zip", class, name); got != "002:3×1" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestWholeArchives(t *testing.T) {
	for _, c := range []struct {
		archive     string
		known       []exam.Student
		names, want string
	}{
		{"a.zip", class, "001_4-1.jpg,001_4(2).jpg,001_二-1.jpg", "001:4-2×1 001:4-1×1 001:二-1×1"},
		{"a.zip", class, "2班/07_1.jpg,3班/07_1.jpg,S-9_2.jpg,Student Nine_3.jpg", "高一2班-07:1×1 高一3班-07:1×1 S-9:2×1 S-9:3×1"},
		{"a.zip", class, "1/001.jpg,1/002.jpg,2/001.jpg,3/003.jpg", "001:1×1 002:1×1 001:2×1 003:3×1"},
		// The stranger's second page is not student 3's answer to question 2.
		{"a.zip", class, "999_3_2.jpg,001_3.jpg", "001:3×1 999:3×1"},
		{"a.zip", class, "001_9.jpg,002_第9题.jpg,002_1.jpg,IMG_0003.jpg", "002:1×1 picture_unplaced picture_unplaced picture_unplaced"},
		{"a.zip", class, "__MACOSX/._001_1.jpg,.DS_Store,x/Thumbs.db,001_1.jpg", "001:1×1"},
		{"第2题.zip", class, "001.jpg,学生乙.jpg", "001:2×1 002:2×1"},
		{"第2题.zip", class, "001_1.jpg,001_2.jpg,001_3.jpg", "001:2×3"},
		{"a.zip", class, "001.jpg,002.jpg", "pictures_unplaced"},
		{"a.zip", nil, "期中/20270001_学生甲_1.jpg,期中/20270001_学生甲_2.jpg,期中/学生乙_1.jpg", "20270001:1×1 20270001:2×1 学生乙:1×1"},
		{"a.zip", nil, "1班/01_2.jpg,2班/01_2.jpg", "1班-01:2×1 2班-01:2×1"},
		{"a.zip", nil, "1_2.jpg,2_1.jpg,7_1.jpg", "1:2×1 2:1×1 7:1×1"},
	} {
		if got := placing(t, c.archive, c.known, strings.Split(c.names, ",")...); got != c.want {
			t.Errorf("%s: %s, want %s", c.names, got, c.want)
		}
	}
}

func TestANameThatContradictsTheNumberIsLeftForTheTeacher(t *testing.T) {
	r, err := read("a.zip", picturetest.ZipOf("001_学生乙_3.jpg"), questionsOf("1 2 3"), class)
	if want := (exam.Student{ID: "001", Name: "学生乙"}); err != nil || r.Answers[0].Student != want {
		t.Fatal(r.Files, err)
	}
}

func TestPagesKeepTheirOrder(t *testing.T) {
	want := []string{"001_3.jpg", "001_3_2.jpg", "001_3_10.jpg"}
	r, err := read("a.zip", picturetest.ZipOf(want[2], want[0], want[1]), questionsOf("1 2 3"), class)
	if err != nil || !slices.Equal(lists.Map(r.Answers[0].Pictures, func(f picture.File) string { return f.Name }), want) {
		t.Fatal(r.Files, err)
	}
}

func TestBadArchives(t *testing.T) {
	good := picturetest.ZipOf("001_1.png")
	var many []string
	for i := range MaxFiles + 1 {
		many = append(many, fmt.Sprint(i, "_1.png"), "")
	}
	withPassword := slices.Clone(good)
	withPassword[strings.LastIndex(string(good), "PK\x01\x02")+8] |= 1
	for want, data := range map[string][]byte{
		"bad_zip": good[:len(good)/2], "no_pictures": picturetest.Zip("作答.csv", "a,b"), "zip_too_large": picturetest.Zip(many...), "locked_zip": withPassword,
	} {
		_, err := read("a.zip", data, questionsOf("1 2"), class)
		if p, _ := errors.AsType[problem.Problem](err); p.Code != want || !Is("a.zip", bytes.NewReader(data), int64(len(data))) {
			t.Errorf("%v, want %s", err, want)
		}
	}
	r, err := read("a.zip", picturetest.Zip("001_1.png", "\x89PNG\r\n\x1a\ncut", "说明.txt", "x"), questionsOf("1 2"), class)
	if err != nil || len(r.Warnings) != 2 || r.Answers[0].Text != picture.Placeholder || r.Answers[0].Pictures != nil {
		t.Fatalf("a damaged picture must leave its answer to a person: %+v, %v", r, err)
	}
}

func TestAReadingHoldsNoPicture(t *testing.T) {
	const size = 8 << 20
	archive := picturetest.Zip("s1_1.png", string(picturetest.PNG("a"))+strings.Repeat("x", size))
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := live()
	r, err := read("a.zip", archive, []exam.Question{{ID: "1"}}, nil)
	if held := live() - before; err != nil || held > size/2 {
		t.Fatalf("the reading holds %d bytes: %v", held, err)
	}
	if content, err := r.Answers[0].Pictures[0].Content(); len(content) < size {
		t.Errorf("got %d bytes: %v", len(content), err)
	}
}

func read(name string, data []byte, questions []exam.Question, known []exam.Student) (Reading, error) {
	return Read(name, bytes.NewReader(data), int64(len(data)), questions, known)
}
