package exam

import "testing"

func TestPartsAreNamedAsATeacherWould(t *testing.T) {
	for label, want := range map[string][2]string{
		"2": {"第（2）小题", "第2空"}, "1.2": {"第（1）小题②", "第（1）小题第2空"}, "1.2.3": {"第（1）小题②（3）", "第（1）小题②第3空"}, "1.21": {"第（1）小题（21）", "第（1）小题第21空"}, "": {},
	} {
		if got := [2]string{PartTitle(label, false), PartTitle(label, true)}; got != want {
			t.Errorf("%q is called %q, want %q", label, got, want)
		}
	}
}
