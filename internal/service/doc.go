// Package service is everything that needs a database: users, stored exams, versions, permissions and background jobs.
// The JSON API and the pages are thin layers over it, with no rules of their own.
//
// Every operation takes the [Actor] that [Service.Authenticate] returned, and checks its rights. Pass any error to
// [Explain] for a class, a stable code and a message in either language. Lists take a [Page] and return a [List].
//
// # Where to look
//
//   - Signing in: SetupToken, SetUp, SignIn, Authenticate, SignOut, ChangePassword.
//   - Administration: Users, CreateUser, UpdateUser, Keys, CreateKey, RevokeKey.
//   - Exams: Exams, Exam, CreateExam, CreateExample, CopyExam, UpdateExam, DeleteExam, Share, Shares.
//   - The paper: Paper, SetQuestions, ImportQuestions, Reading, Picture, ExportQuestions, SaveQuestion, DeleteQuestion, Rubric, Rubrics,
//     SetRubric, AcceptPhrase, Try, TryRubric.
//   - Answers: Submit; or Upload, PreviewUpload and StartImport. SetRoster, ImportRoster, Students, DeleteStudent.
//   - Review: Review, Scores, Score, History, Mark, MarkGroup, Undo, Agreement.
//   - Regrading: PreviewRegrade, RegradeChanges, ApplyRegrade. Any job: Job, Jobs, WaitJob, CancelJob.
//   - Understanding: Diagnose, Diagnosis, Diagnoses, StudentDiagnosis, EarlierResults. For practice: Bank, SetBank, SetBankResults.
//   - Test design: CheckPaper, PickTest, DesignTest.
//   - Adaptive tests: CreateQuiz, Quizzes, StartAttempt, NextQuestion, AnswerQuestion, Attempt, MarkAttempt, IssueLinks, OpenLink.
//   - Finishing: DrawSample, Sample, Finalise, Reopen, Export.
//   - Dictionaries: Dictionaries, CheckOntology, AddDictionary, OntologyReport, DeleteDictionary, Ontology, Segment, Similarity.
//   - The meaning model: Basis, ModelStatus, InstallModel, StopModelInstall, RemoveModel.
//   - Without storing anything: Grade.
//
// # Two papers
//
// An exam has the paper as edited, and a pinned paper: the questions, dictionaries, meaning model and marked examples behind
// its stored scores. An edit that can change no stored score reaches both at once. Any other edit, any new mark and any newer
// dictionary wait, as [Pending], for a regrade.
//
// # The meaning model
//
// The model is slow, so it never runs inside a transaction, a request's batch is first admitted by the time that it would
// take, and a job's step takes only what can be read in a moment. What gives no score, such as an export, compiles its
// paper by words, and so works on a server that lacks the model.
//
// # Versions
//
// Each write advances the exam's clock, and an answer's version is the clock when its text or mark last changed. A
// mark names the version that the teacher saw, and an edit the version of the question, so neither can overwrite
// something unseen.
package service
