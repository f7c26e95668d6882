package web

import (
	"net/http"
	"testing"
)

const practice = "题号,题干,分值,知识点\nP1,练习一,2,甲\nP2,练习二,2,乙\n"

func TestABankIsCheckedWhenUploadedAndReplacedWhole(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.choiceExam("测验", "s1,A,A", "s2,B,B")
	bank, results := exam+"/report/bank", exam+"/report/bank/results"
	expect(t, teacher.upload(bank, "题库.csv", "题号,知识点\n1,乙\n"), http.StatusUnprocessableEntity, "同号")
	teacher.led(teacher.upload(bank, "题库.csv", practice))
	expect(t, teacher.upload(results, "成绩.csv", "学号,P1,P2\ns1,9,1\n"), http.StatusUnprocessableEntity, "满分")
	expect(t, teacher.upload(results, "成绩.csv", "学号,X1,X2\ns1,1,1\n"), http.StatusUnprocessableEntity, "都不在题库里")
	teacher.led(teacher.upload(results, "成绩.csv", "学号,P1,P2,X1\ns1,2,1,1\nearlier,0,2,0\n"))
	teacher.see(exam+"/report/settings", "2 道题", "2 名学生")

	teacher.led(teacher.upload(bank, "题库.csv", "题号,题干,分值,知识点\nP1,新的练习,1,甲\n"))
	lacks(t, teacher.see(exam+"/report/settings", "1 道题"), "2 名学生")
	lacks(t, teacher.await(exam+"/report/students", "新的练习"), "题库 P2")
}

func TestAReportOpensWithoutABankThatNoLongerFits(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.choiceExam("测验", "s1,A,A", "s2,B,B")
	teacher.led(teacher.upload(exam+"/report/bank", "题库.csv", practice))
	teacher.led(teacher.upload(exam+"/report/bank/results", "成绩.csv", "学号,P1,1\ns1,2,2\n"))
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s1", "1", "score", "0")...)
	teacher.await(exam+"/report", "考试分析报告", "练习题库没有用上", "在试卷和题库中不一致")
	teacher.see(exam + "/export/report.xlsx")
}
