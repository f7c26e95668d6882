package api

import (
	"context"
	"net/http"

	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/students"
)

const coursesTag = "Courses"

// InCourse is the path of a course.
type InCourse struct {
	Course string `path:"course"`
}

type courseBody[T any] struct {
	InCourse
	Body T
}

type courseFile struct {
	InCourse
	InFile
}

// InCourseExam is the path of one of a course's exams.
type InCourseExam struct {
	InCourse
	InExam
}

// InCourseShare is the path of one user's access to a course.
type InCourseShare struct {
	InCourse
	User string `path:"user"`
}

// InCourseStudent is the path of one of a course's students.
type InCourseStudent struct {
	InCourse
	Student string `path:"student"`
}

// InCourseClass chooses among a course's students.
type InCourseClass struct {
	InCourse
	Class string `query:"class" doc:"By default, everyone."`
}

func (in InCourseClass) class() *string {
	if in.Class == "" {
		return nil
	}
	return &in.Class
}

type placementInput struct {
	HeldOn string `json:"held_on,omitempty" format:"date" doc:"It orders the exams. At first it is the day on which the exam was made."`
}

type courseShareInput struct {
	Access access.Access `json:"access" enum:"view,edit"`
}

func (r *routes) courses() {
	handle(r, route{id: "list-courses", method: http.MethodGet, path: "/courses", tag: coursesTag, summary: "List one's own and shared courses, the newest first"},
		func(ctx context.Context, a access.Actor, in *paging.Page) (paging.List[courses.Summary], error) {
			return r.service.Courses.List(ctx, a, *in)
		})
	handle(r, route{id: "create-course", method: http.MethodPost, path: "/courses", tag: coursesTag, status: http.StatusCreated, summary: "Create a course"},
		func(ctx context.Context, a access.Actor, in *struct{ Body titleInput }) (courses.Course, error) {
			return r.service.Courses.Create(ctx, a, in.Body.Title)
		})
	handle(r, route{id: "get-course", method: http.MethodGet, path: "/courses/{course}", tag: coursesTag, summary: "Read a course with its exams"},
		func(ctx context.Context, a access.Actor, in *InCourse) (courses.Course, error) {
			return r.service.Courses.Get(ctx, a, in.Course)
		})
	handle(r, route{id: "rename-course", method: http.MethodPatch, path: "/courses/{course}", tag: coursesTag, summary: "Change a course's title"},
		func(ctx context.Context, a access.Actor, in *courseBody[titleInput]) (courses.Course, error) {
			return r.service.Courses.Rename(ctx, a, in.Course, in.Body.Title)
		})
	handleEmpty(r, route{id: "delete-course", method: http.MethodDelete, path: "/courses/{course}", tag: coursesTag, summary: "Delete a course for good, and keep its exams"},
		func(ctx context.Context, a access.Actor, in *InCourse) error {
			return r.service.Courses.Delete(ctx, a, in.Course)
		})
	handle(r, route{id: "place-exam", method: http.MethodPut, path: "/courses/{course}/exams/{exam}", tag: coursesTag, summary: "Put an exam into a course, or change its date"},
		func(ctx context.Context, a access.Actor, in *struct {
			InCourseExam
			Body *placementInput
		}) (courses.Course, error) {
			return r.service.Courses.PlaceExam(ctx, a, in.Course, in.Exam, orZero(in.Body).HeldOn)
		})
	handleEmpty(r, route{id: "remove-exam", method: http.MethodDelete, path: "/courses/{course}/exams/{exam}", tag: coursesTag, summary: "Take an exam out of a course"},
		func(ctx context.Context, a access.Actor, in *InCourseExam) error {
			return r.service.Courses.RemoveExam(ctx, a, in.Course, in.Exam)
		})
	handle(r, route{id: "get-exam-course", method: http.MethodGet, path: "/exams/{exam}/course", tag: coursesTag, summary: "Read the course that an exam belongs to"},
		func(ctx context.Context, a access.Actor, in *InExam) (courses.Summary, error) {
			return r.service.Courses.OfExam(ctx, a, in.Exam)
		})
	handle(r, route{id: "list-course-shares", method: http.MethodGet, path: "/courses/{course}/shares", tag: coursesTag, summary: "List those with whom a course is shared"},
		func(ctx context.Context, a access.Actor, in *struct {
			InCourse
			paging.Page
		}) (paging.List[exams.Share], error) {
			return r.service.Courses.Shares(ctx, a, in.Course, in.Page)
		})
	handleEmpty(r, route{id: "share-course", method: http.MethodPut, path: "/courses/{course}/shares/{user}", tag: coursesTag, summary: "Share a course"},
		func(ctx context.Context, a access.Actor, in *struct {
			InCourseShare
			Body courseShareInput
		}) error {
			return r.service.Courses.Share(ctx, a, in.Course, in.User, in.Body.Access)
		})
	handleEmpty(r, route{id: "unshare-course", method: http.MethodDelete, path: "/courses/{course}/shares/{user}", tag: coursesTag, summary: "Stop sharing a course"},
		func(ctx context.Context, a access.Actor, in *InCourseShare) error {
			return r.service.Courses.Share(ctx, a, in.Course, in.User, "")
		})
	handleEmpty(r, route{id: "hand-over-course", method: http.MethodPost, path: "/courses/{course}/handover", tag: coursesTag, summary: "Make another teacher the course's owner"},
		func(ctx context.Context, a access.Actor, in *courseBody[exams.Handover]) error {
			return r.service.Courses.HandOver(ctx, a, in.Course, in.Body)
		})
}

type syllabusBody struct {
	Points course.Syllabus `json:"knowledge_points"`
}

type listedStudent struct {
	StudentID string `json:"student_id"`
	Name      string `json:"name"`
	Class     string `json:"class"`
}

type courseRoster struct {
	Students []listedStudent `json:"students"`
}

type practiceInput struct {
	_         struct{} `additionalProperties:"true"`
	StudentID id       `json:"student_id"`
	ItemID    id       `json:"item_id"`
	Score     number   `json:"score,omitempty" doc:"Leave it out for an item that was done and not marked."`
}

func (practiceInput) most() int { return limits.MaxBatch }

type practiceBatch struct {
	Results bounded[practiceInput] `json:"results"`
}

func (r *routes) courseContents() {
	handle(r, route{id: "get-course-points", method: http.MethodGet, path: "/courses/{course}/knowledge-points", tag: coursesTag, summary: "Read the knowledge points that a course lists"},
		func(ctx context.Context, a access.Actor, in *InCourse) (syllabusBody, error) {
			points, err := r.service.Courses.Points(ctx, a, in.Course)
			return syllabusBody{points}, err
		})
	handle(r, route{id: "set-course-points", method: http.MethodPut, path: "/courses/{course}/knowledge-points", tag: coursesTag,
		summary: "Replace the knowledge points, with their order, aliases and prerequisites"},
		func(ctx context.Context, a access.Actor, in *courseBody[syllabusBody]) (syllabusBody, error) {
			points, err := r.service.Courses.SetPoints(ctx, a, in.Course, in.Body.Points)
			return syllabusBody{points}, err
		})

	handle(r, route{id: "get-course-roster", method: http.MethodGet, path: "/courses/{course}/roster", tag: coursesTag, summary: "Read a course's roster"},
		func(ctx context.Context, a access.Actor, in *InCourse) (courseRoster, error) {
			listed, err := r.service.Courses.Roster(ctx, a, in.Course)
			return courseRoster{each(listed, func(s exam.Student) listedStudent { return listedStudent{s.ID, s.Name, s.Class} })}, err
		})
	handle(r, route{id: "set-course-roster", method: http.MethodPut, path: "/courses/{course}/roster", tag: coursesTag, limit: MaxBodyBytes, lenient: true, summary: "Replace a course's roster"},
		func(ctx context.Context, a access.Actor, in *courseBody[rosterInput]) (students.Roster, error) {
			return r.service.Courses.SetRoster(ctx, a, in.Course, each(in.Body.Students, studentInput.student))
		})
	handle(r, route{id: "import-course-roster", method: http.MethodPut, path: "/courses/{course}/roster-sheet", tag: coursesTag, limit: limits.MaxFileBytes,
		summary: "Replace a course's roster from a CSV or XLSX sheet"},
		func(ctx context.Context, a access.Actor, in *courseFile) (students.Roster, error) {
			return r.service.Courses.ImportRoster(ctx, a, in.Course, in.file())
		})
	handleEmpty(r, route{id: "delete-course-student", method: http.MethodDelete, path: "/courses/{course}/students/{student}", tag: coursesTag,
		summary: "Delete a student's place on the roster and their results on the bank"},
		func(ctx context.Context, a access.Actor, in *InCourseStudent) error {
			return r.service.Courses.DeleteStudent(ctx, a, in.Course, in.Student)
		})

	handle(r, route{id: "get-course-bank", method: http.MethodGet, path: "/courses/{course}/bank", tag: coursesTag, summary: "Count what a course's practice bank holds"},
		func(ctx context.Context, a access.Actor, in *InCourse) (courses.Bank, error) {
			return r.service.Courses.Bank(ctx, a, in.Course)
		})
	handle(r, route{id: "set-course-bank", method: http.MethodPut, path: "/courses/{course}/bank", tag: coursesTag, limit: limits.MaxFileBytes,
		summary: "Replace the practice bank from JSON or a sheet, keeping the results on the items that it still has"},
		func(ctx context.Context, a access.Actor, in *courseFile) (courses.Bank, error) {
			return withItems(in.InFile, func(items banks.Items) (courses.Bank, error) {
				return r.service.Courses.SetBank(ctx, a, in.Course, items)
			})
		})
	describeJSON[bankInput](r, "/courses/{course}/bank")
	handleEmpty(r, route{id: "delete-course-bank", method: http.MethodDelete, path: "/courses/{course}/bank", tag: coursesTag, summary: "Remove the practice bank with its results"},
		func(ctx context.Context, a access.Actor, in *InCourse) error {
			return r.service.Courses.DeleteBank(ctx, a, in.Course)
		})
	handle(r, route{id: "add-course-results", method: http.MethodPost, path: "/courses/{course}/bank/results", tag: coursesTag, limit: MaxBodyBytes, lenient: true,
		summary: "Record that students have done items of the bank"},
		func(ctx context.Context, a access.Actor, in *courseBody[practiceBatch]) (courses.Bank, error) {
			return r.service.Courses.AddResults(ctx, a, in.Course, each(in.Body.Results, func(p practiceInput) course.Result {
				return course.Result{StudentID: string(p.StudentID), ItemID: string(p.ItemID), Score: p.Score.value}
			}))
		})
	handle(r, route{id: "import-course-results", method: http.MethodPost, path: "/courses/{course}/bank/results-sheet", tag: coursesTag, limit: limits.MaxFileBytes,
		summary: "Add results on the bank from a sheet of scores"},
		func(ctx context.Context, a access.Actor, in *courseFile) (courses.Bank, error) {
			return r.service.Courses.ImportResults(ctx, a, in.Course, in.file())
		})
	handleEmpty(r, route{id: "delete-course-result", method: http.MethodDelete, path: "/courses/{course}/students/{student}/results/{item}", tag: coursesTag,
		summary: "Take back one result, so that the item can be recommended again"},
		func(ctx context.Context, a access.Actor, in *struct {
			InCourseStudent
			Item string `path:"item"`
		}) error {
			return r.service.Courses.DeleteResult(ctx, a, in.Course, in.Student, in.Item)
		})
}

func (r *routes) courseTrends() {
	handle(r, route{id: "get-course-trend", method: http.MethodGet, path: "/courses/{course}/trend", tag: coursesTag, summary: "Read a class's mastery after each exam and quiz"},
		func(ctx context.Context, a access.Actor, in *InCourseClass) (courses.Trend, error) {
			return r.service.Courses.Trend(ctx, a, in.Course, in.class())
		})
	handle(r, route{id: "list-course-students", method: http.MethodGet, path: "/courses/{course}/students", tag: coursesTag, summary: "List students' mastery, trends and recommendations"},
		func(ctx context.Context, a access.Actor, in *struct {
			InCourseClass
			paging.Page
		}) (paging.List[course.Report], error) {
			return r.service.Courses.Students(ctx, a, in.Course, in.class(), in.Page)
		})
	handle(r, route{id: "get-course-student", method: http.MethodGet, path: "/courses/{course}/students/{student}", tag: coursesTag,
		summary: "Read one student's mastery, trends and recommendations"},
		func(ctx context.Context, a access.Actor, in *InCourseStudent) (courses.Student, error) {
			return r.service.Courses.Student(ctx, a, in.Course, in.Student)
		})
	handleRaw(r, route{id: "export-course", method: http.MethodGet, path: "/courses/{course}/export", tag: coursesTag, summary: "Download the mastery, trends and practice as a workbook"},
		func(ctx context.Context, a access.Actor, in *InCourse) (*download, error) {
			file, err := r.service.Courses.Export(ctx, a, in.Course)
			return newDownload(files.WorkbookType, file), err
		})
}
