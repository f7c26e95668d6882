#!/usr/bin/env bash
# Makes the fixtures in this folder with the first release's program. Everyone and everything in them is invented.
#
#   source .ci/postgres && server/testdata/first-release/record.sh PROGRAM_BUILT_FROM_4fdd6cc
set -euo pipefail
zhubi=$(realpath "$1")
cd "$(dirname "$0")"
work=$(mktemp -d)
trap '[ -z "${server:-}" ] || kill "$server"; rm -rf "$work"' EXIT

start() {
  mkfifo "$work/out"
  "$zhubi" serve --addr 127.0.0.1:0 --log-level error "$@" >"$work/out" &
  server=$!
  exec 3<"$work/out"
  read -r _ _ _ url <&3
  rm "$work/out"
}
stop() { kill "$server"; wait "$server"; server=; }
api() { curl -sS --fail-with-body -H "Authorization: Bearer $key" -H 'Content-Type: application/json' "$url/api/v1$1" "${@:2}"; }
finish() { api "$exam/jobs/$(jq -r .id)?wait=20"; }
mark() {
  local version; version=$(api "$exam/students/$1/scores/1" | jq .version)
  api "$exam/marks" -d '{"marks": [{"student_id": "'"$1"'", "question_id": "1", "score": '"$2"', "version": '"$version"'}], "note": "示例批注"}'
}

fill() {
  api /users -d '{"name": "示例教师", "password": "correct horse battery"}'
  api /keys -d '{"name": "room", "user": "platform", "submit_only": true}'
  api "/keys/$(api /keys -d '{"name": "old", "user": "platform"}' | jq -r .id)" -X DELETE
  api /ontologies/biology -X PUT --data-binary $'术语,同义词\n叶绿体,\n'
  api '/ontologies/biology?map=nickname=synonym' -X PUT --data-binary $'术语,nickname,前驱\n叶绿体,青囊,\n光合作用,,叶绿体\n'
  api /thesauruses/words -X PUT --data-binary $'Aa01A01= 吸收 摄取\n'
  local paper='"settings": {"ontologies": ["biology"]}, "questions": [
    {"id": 1, "question": "简述光合作用。", "max_score": 4, "reference": "①吸收光能（2分）②合成有机物（2分）", "knowledge_points": "光合作用"},
    {"id": 2, "question": "选出正确的一项。", "max_score": 2, "reference": "B", "options": ["甲", "乙"], "knowledge_points": "叶绿体"},
    {"id": 3, "question": "光合作用在____中进行。", "max_score": 2, "reference": "叶绿体", "knowledge_points": "叶绿体"}]'
  local sheet=$'学号,姓名,班级,1,2,3\nS001,学生甲,1班,吸收光能,B,青囊\nS002,学生乙,1班,吸收光能，合成有机物,A,叶绿体\nS003,学生丙,2班,,B,线粒体\n'
  for title in 已定稿的考试 进行中的考试; do
    final=${exam:-}
    exam=/exams/$(api /exams -d '{"title": "'$title'", '"$paper"'}' | jq -r .id)
    api "$exam/roster-sheet" -X PUT --data-binary $'学号,姓名,班级\nS001,学生甲,1班\nS002,学生乙,1班\nS003,学生丙,2班\nS004,学生丁,2班\n'
    api "$exam/uploads/$(api "$exam/uploads?filename=answers.csv" --data-binary "$sheet" | jq -r .upload_id)/import" -X POST | finish
    api "$exam/answers" -d '{"answers": [{"student_id": "S003", "question_id": 1, "answer": "合成有机物", "revision": 2}]}'
    mark S001 2.5
    api "$exam/regrades/$(api "$exam/regrades" -X POST | finish | jq -r .id)/apply" -X POST | finish
    mark S003 1
    api "$exam/bank" -X PUT --data-binary $'题号,题干,分值,参考答案,知识点\nP1,光合作用的原料有哪些？,4,二氧化碳和水,光合作用\nP2,叶绿体含有什么色素？,2,叶绿素,叶绿体\n'
    api "$exam/diagnosis" -X POST | finish
  done
  api "$final/finalise" -d '{"accept_unreviewed": true, "skip_sample": true}'
  api "$exam/shares/$(jq -rn '"示例教师" | @uri')" -X PUT -d '{"access": "edit"}'
  quiz=$exam/quizzes/$(api "$exam/quizzes" -d '{"title": "小测"}' | jq -r .id)
  local next; next=$(api "$quiz/attempts" -d '{"student_id": "S001"}' | jq -r '.next_question | .question_id // .id')
  api "$quiz/attempts/S001/answers" -d '{"question_id": "'"$next"'", "answer": "B"}'
}

# replies prints what the release says of all that it holds.
replies() {
  local paths=(/me /users /keys /exams /ontologies/biology/check "$quiz" "$quiz/attempts" "$quiz/attempts/S001" "$quiz/attempts/S001/next") path
  for e in "$final" "$exam"; do
    for path in "" /questions /scores /students /shares /jobs /bank /diagnosis /diagnosis/students /students/S00{1,3}/scores/1{,/history}; do paths+=("$e$path"); done
  done
  for path in "${paths[@]}"; do api "$path" | jq --arg path "$path" '{($path): .}'; done |
    jq -cs --arg key "$key" --arg exam "$exam" --arg final "$final" --arg quiz "$quiz" '{$key, $exam, $final, $quiz, replies: add}'
}

record() {
  local name=$1; shift
  key=$("$zhubi" key create platform --role admin "$@")
  start "$@"
  exam= && fill >/dev/null
  replies | gzip -9n >"$name-replies.json.gz"
}

record sqlite --data "$work/data"
"$zhubi" backup "$work/backup.db" --data "$work/data"
curl -sS "$url/openapi.json" | gzip -9n >openapi.json.gz
stop
gzip -9n <"$work/backup.db" >backup.db.gz
gzip -9n <"$work/data/zhubi.db" >zhubi.db.gz

schema=first_release_$$
psql -q "$ZHUBI_TEST_DATABASE" -c "CREATE SCHEMA $schema"
record postgres --database "$ZHUBI_TEST_DATABASE&search_path=$schema"
stop
# Without the schema's name and psql's own commands, the dump loads into any schema through any client.
pg_dump "$ZHUBI_TEST_DATABASE" --schema "$schema" --inserts --no-owner --no-privileges |
  sed -E "/^(\\\\|--|SET |CREATE SCHEMA|SELECT pg_catalog.set_config)/d; s/$schema\\.//g" | gzip -9n >postgres.sql.gz
psql -q "$ZHUBI_TEST_DATABASE" -c "SET client_min_messages = warning; DROP SCHEMA $schema CASCADE"
