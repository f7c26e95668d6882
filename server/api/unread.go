package api

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/picture"
	"zhubi/internal/problem"
)

// A platform's record may have any other fields, but one of them may hold what the student really handed in.

// unreadField is a value that was not taken as the answer or as a picture of it.
type unreadField struct {
	name string
	// value is nil where only the name may be shown.
	value []byte
}

var (
	// answerName is what platforms call an answer, or the files that come with one.
	answerName = regexp.MustCompile(`(?i)^(?:(?:student|stu|user|my)_?)?(?:ans(?:wers?)?|anwser|responses?|reply|content|text|body|html|value|essay|submission|choices?|selected)` +
		`(?:_?(?:text|html|content|body|list))?$|^(?:学生)?(?:作答|答案|回答|内容)|attach|image|img|photo|picture|pics?(?:$|_|url)|scan|(?:^|_)files?|upload|media|audio|video|图片|照片|附件|扫描|文件`)
	fileValue = regexp.MustCompile(`(?i)"data:|\.(?:jpe?g|png|gif|webp|bmp|heic|tiff?|pdf|docx?|mp3|m4a)\b|"(?:\\?/9j|iVBOR|JVBER)`)
	// recordName is what platforms call the facts about a record, its student or its question.
	recordName = regexp.MustCompile(`(?i:(?:^|[_-])(?:ids?|uuid|guid|no|ip|at|by|ua)$)|[a-z](?:Id|ID|No|Ip|IP|At|By)s?$|` +
		`(?i:(?:name|time|stamp|date|status|state|type|kind|title|source|version|code|number|token|mail|phone|gender|agent|device|browser|platform|` +
		`school|campus|class|grade|subject|course|term|exam|paper|teacher|student|question|stem|options|reference|room|seat|language|locale|level|tag)s?$)|` +
		`(?:姓名|名称|时间|日期|状态|类型|题型|题目|题干|来源|号|性别|学校|班级|年级|科目|学科|课程|考试|教师|老师|考场)$`)
	moment    = regexp.MustCompile(`^\d{4}-\d\d-\d\dT[\d:.+Z-]+$`)
	someValue = regexp.MustCompile(`[^\s\[\]{},"]`)
)

func isEmptyValue(value []byte) bool {
	return !someValue.Match(value) || slices.Contains([]string{"null", "false", "0"}, string(value))
}

// hasWords reports whether a value holds a text with a letter in it, at any depth.
func hasWords(value []byte) bool {
	// Decoding takes many times a value's size, and no record's bookkeeping is so long.
	const longest = 4096
	if len(value) > longest {
		return true
	}
	var decoded any
	_ = json.Unmarshal(value, &decoded) // it is a part of valid JSON
	for left := []any{decoded}; len(left) > 0; left = left[1:] {
		switch v := left[0].(type) {
		case []any:
			left = append(left, v...)
		case map[string]any:
			for name, inner := range v {
				if !recordName.MatchString(name) {
					left = append(left, inner)
				}
			}
		case string:
			if strings.ContainsFunc(v, unicode.IsLetter) && !moment.MatchString(v) {
				return true
			}
		}
	}
	return false
}

// unreadFields looks at a record whose answer says nothing by itself. Held are the unknown fields that may hold the real
// answer, and ignored are the names of the others.
func unreadFields(record []byte, answer string, known map[string]bool) (held []unreadField, ignored []string) {
	const longestPointer = 60
	if len(answer) > longestPointer || !grader.OnlyPicture(answer+picture.Placeholder) {
		return nil, nil
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(record, &fields) // it has been decoded once already
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch value := fields[name]; {
		case known[strings.ToLower(name)] || isEmptyValue(value):
		case answerName.MatchString(name) || fileValue.Match(value):
			held = append(held, unreadField{name, value})
		case !recordName.MatchString(name) && hasWords(value):
			// It could as well be a name or the key, which markers and the student must not see.
			held = append(held, unreadField{name: name})
		default:
			ignored = append(ignored, name)
		}
	}
	return held, ignored
}

var answerFields = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for field := range reflect.TypeFor[answerInput]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known[name] = true
	}
	return known
})

// holdUnread keeps an answer from being scored as if it had nothing more, where it may have. What was not read goes into
// its text as a picture would, so that it waits for a person, who can see the address or the words.
func (in *answerInput) holdUnread(record []byte) {
	held, ignored := in.Attachments.unread, []string(nil)
	if len(held)+len(in.Attachments.files) == 0 && !in.Absent && in.TeacherScore.value == nil && mayOnlyPoint(in.Answer.text) {
		held, ignored = unreadFields(record, in.Answer.text, answerFields())
	}
	for _, field := range held {
		in.Answer = written{true, strings.TrimSpace(in.Answer.text + "\n" + field.markup())}
	}
	if names := slices.Compact(lists.Map(held, func(f unreadField) string { return f.name })); held != nil {
		in.warning = heldForAPerson.At(problem.Place{}, problem.SomeOf(names, problem.MostListed))
	} else if ignored != nil {
		in.warning = blankWithOtherFields.At(problem.Place{}, problem.SomeOf(ignored, problem.MostListed))
	}
}

// mayOnlyPoint spares a choice or a number, which most short answers are, any closer look.
func mayOnlyPoint(answer string) bool {
	return !strings.ContainsFunc(answer, func(r rune) bool { return r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' })
}

// markup is an image in Markdown, which the grader knows for one.
func (f unreadField) markup() string {
	const longest = 500
	value := string(bytes.TrimSpace(f.value))
	_ = json.Unmarshal(f.value, &value) // any other value stays as it was written
	safe := func(text string) string {
		runes := []rune(text[:min(len(text), 4*longest)])
		return brackets.Replace(string(runes[:min(len(runes), longest)]))
	}
	return "![附件 " + safe(f.name) + "](" + safe(value) + ")"
}

var brackets = strings.NewReplacer(")", "%29", "）", "%29", "]", "%5D", "］", "%5D", "<", "%3C")

var (
	heldForAPerson = problem.NewKind("unread_field",
		`what is in %s was not read, so the answer waits for a person; send text in "answer", and each picture's content in "attachments" as {"data": BASE64}`,
		"没有读取 %s 的内容，这份作答等待人工评阅")
	blankWithOtherFields = problem.NewKind("blank_with_unknown_fields", `the answer was scored on "answer" alone, which says nothing; these unknown fields were ignored: %s`,
		"这份作答按未作答计分；以下不认识的字段已被忽略：%s")
)
