package web

import (
	"net/http"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/service"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

func TestSlowJobsShowTheirProgress(t *testing.T) {
	teacher := appOn(t, servicetest.Idle(t, storetest.SQLite(t), service.Config{})).user("teacher")
	waiting := func(address, text string) string {
		reply := teacher.send(http.MethodGet, address, "", nil)
		expect(t, reply, http.StatusOK, text, "<progress")
		if !strings.HasPrefix(reply.Header().Get("Refresh"), "1") {
			t.Errorf("%s does not refresh itself", address)
		}
		return strings.TrimPrefix(reply.Header().Get("Refresh"), "1; url=")
	}
	job, err := teacher.service.CreateExample(t.Context(), teacher.actor)
	check(t, err)
	sitting := examAddress(job.ExamID, "")
	waiting(jobAddress(job), "0 / 800")
	teacher.see(teacher.act(sitting+"/jobs/"+job.ID+"/cancel"), "导入没有完成", ">重新上传</a>")

	_, err = teacher.service.Imports.Submit(t.Context(), teacher.actor, job.ExamID, []grading.Submission{{Answer: exam.Answer{Student: exam.Student{ID: "1"}, QuestionID: "1", Text: "B"}}})
	check(t, err)
	regrade := teacher.act(sitting + "/regrade")
	waiting(regrade, "正在生成预览")
	report := waiting(sitting+"/report", "正在分析")
	servicetest.Work(t, teacher.service)
	teacher.await(regrade, "没有分数会改变")
	teacher.await(report, "考试分析报告")
}
