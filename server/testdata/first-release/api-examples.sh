KEY=$(zhubi key create platform)
zhubi serve &
api() { curl -sS -H "Authorization: Bearer $KEY" -H 'Content-Type: application/json' "http://127.0.0.1:8080/api/v1$1" "${@:2}"; }

api /grade -d '{
  "questions": [{"id": 1, "question": "简述光合作用。", "max_score": 4, "references": ["①吸收光能（2分）②合成有机物（2分）"]}],
  "answers": [{"student_id": "s1", "question_id": 1, "answer": "叶绿体吸收光能"}]}'
EXAM=/exams/$(api /exams -d '{"title": "期中考试", "questions": [{"id": 1, "max_score": 2, "reference": "B"}]}' | jq -r .id)
api $EXAM/answers -H 'Idempotency-Key: batch-17' -d '{"answers": [{"student_id": "s1", "question_id": 1, "answer": "B"}]}'
api "$EXAM/scores?student_id=s1"
api "$EXAM/export?format=xlsx" -o scores.xlsx
