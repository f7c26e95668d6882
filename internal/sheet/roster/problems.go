package roster

import "zhubi/internal/problem"

var (
	noStudentID = problem.NewKind("no_student_id",
		"the row has no student number; fill it in or delete the row",
		"该行没有学号，请填写或删除该行")
	mangledStudentID = problem.NewKind("mangled_student_id",
		"a spreadsheet has rounded the student number to %s; format the column as text, enter the numbers again and save as .xlsx",
		"学号已被表格软件舍入为 %s；请把该列设为文本格式，重新填入学号并保存为 .xlsx")
	sharedStudentID = problem.NewKind("shared_student_id",
		"student number %s belongs to %q here and %q on row %d; correct the number, or tell them apart in a class (班级) column",
		"学号 %s 在此处是“%s”，但另有“%s”（第 %d 行）；请改正学号，或用“班级”列区分")
	noClass = problem.NewKind("no_class",
		"student numbers repeat across classes, so this row needs its class; fill it in",
		"不同班级的学号有重复，该行必须填写班级")
	namesakesKeptApart = problem.NewKind("namesakes",
		"%s is also on row %d, and the two were read as different students, told apart by their serial numbers; if they are one, delete a row",
		"“%s”也出现在第 %d 行，已按序号作为两名学生读取；如果是同一人，请删除其中一行")
	classLocalNumbers = problem.NewKind("class_local_numbers",
		"student number %s is in both %q and %q, so every student is identified by class and number; if this is one student, correct the class",
		"学号 %s 同时出现在“%s”和“%s”，因此所有学生改用“班级-学号”区分；如果是同一人，请改正班级")
	maybeRoundedID = problem.NewKind("maybe_rounded_student_id",
		"student number %s may have lost its last digits to a spreadsheet; check it, and keep the column formatted as text",
		"学号 %s 的末几位可能已被表格软件舍去；请核对，并把该列设为文本格式")
)
