package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"zhubi/internal/service"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

const childArguments = "ZHUBI_TEST_ARGUMENTS"

// TestChildProcess is the program itself, when another test runs this binary as its child.
func TestChildProcess(*testing.T) {
	if arguments := os.Getenv(childArguments); arguments != "" {
		os.Args = append([]string{"zhubi"}, strings.Split(arguments, "\n")...)
		main()
		os.Exit(0)
	}
}

func childCommand(t testing.TB, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChildProcess$")
	command.Env = []string{childArguments + "=" + strings.Join(arguments, "\n")}
	return command
}

func locationFlags(at store.Location) []string {
	return []string{"--data=" + at.Folder, "--database=" + at.URL}
}

// runHere runs a command in this process.
func runHere(arguments ...string) (string, error) {
	out, _, err := executeAlone(newRootCommand(), arguments...)
	return strings.TrimSpace(out), err
}

func keyFor(t testing.TB, at store.Location, arguments ...string) string {
	t.Helper()
	key, err := runHere(append(append([]string{"key", "create"}, arguments...), locationFlags(at)...)...)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// serverProcess is `zhubi serve` on a loopback port of its own choosing.
type serverProcess struct {
	*exec.Cmd
	url    string
	output *bufio.Reader
	log    bytes.Buffer
}

func startServer(t testing.TB, at store.Location, environment ...string) *serverProcess {
	t.Helper()
	s := &serverProcess{Cmd: childCommand(t, append([]string{"serve", "--addr=127.0.0.1:0"}, locationFlags(at)...)...)}
	s.Env, s.Stderr = append(append(s.Env, "ZHUBI_LOG_LEVEL=warn"), environment...), &s.log
	output, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	s.output = bufio.NewReader(output)
	if _, err := fmt.Fscanf(s.output, "Zhubi is at %s\n", &s.url); err != nil {
		s.kill()
		t.Fatalf("the server did not start: %v: %s", err, &s.log)
	}
	return s
}

// kill sends SIGKILL. Both calls fail harmlessly for a process that has ended.
func (s *serverProcess) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// apiCall is one request to the API.
type apiCall struct {
	key, retryKey, request string
	// body goes as it is if it is text, and otherwise as JSON.
	body any
}

// send decodes a successful reply into reply, which may be nil.
func (c apiCall) send(client *http.Client, url string, reply any) (*http.Response, error) {
	text, isText := c.body.(string)
	if !isText && c.body != nil {
		encoded, err := json.Marshal(c.body)
		if text = string(encoded); err != nil {
			return nil, err
		}
	}
	method, path, _ := strings.Cut(c.request, " ")
	request, err := http.NewRequest(method, url+"/api/v1"+path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.key}, "Idempotency-Key": {c.retryKey}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode >= 300:
		return response, fmt.Errorf("%s: %s", c.request, body)
	case reply != nil:
		err = json.Unmarshal(body, reply)
	}
	return response, err
}

func (s *serverProcess) call(t testing.TB, c apiCall, reply any) {
	t.Helper()
	if _, err := c.send(&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, s.url, reply); err != nil {
		t.Fatal(err)
	}
}

type jsonObject = map[string]any

func TestServeBackupAndRestore(t *testing.T) {
	if testing.Short() {
		t.Skip("starts servers")
	}
	at := storetest.SQLite(t)
	s := startServer(t, at, "ZHUBI_LOG_LEVEL=info", "ZHUBI_LOG_FORMAT=json")
	link, _ := s.output.ReadString('\n')
	_, token, _ := strings.Cut(strings.TrimSpace(link), s.url+"/setup?token=")
	s.call(t, apiCall{request: "POST /setup", body: jsonObject{"token": token, "name": "root", "password": "long enough to pass"}}, nil)

	key := keyFor(t, at, "platform")
	var e exams.Exam
	s.call(t, apiCall{key: key, request: "POST /exams", body: `{"title": "t", "questions": [{"id": 1, "max_score": 2, "reference": "B"}]}`}, &e)
	submit := func(student string) apiCall {
		return apiCall{key: key, request: "POST /exams/" + e.ID + "/answers", body: `{"answers": [{"student_id": "` + student + `", "question_id": 1, "answer": "B"}]}`}
	}
	s.call(t, submit("before"), nil)
	backup, restored := filepath.Join(t.TempDir(), "backup.db"), storetest.SQLite(t)
	if _, err := runHere("backup", backup, "--data", at.Folder); err != nil {
		t.Fatal(err)
	}
	s.call(t, submit("after"), nil)
	if err := s.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := s.Wait(); err != nil || !strings.Contains(s.log.String(), `"route":"/api/v1/exams/:exam/answers"`) || strings.Contains(s.log.String(), token) {
		t.Errorf("the server ended with %v, and logged %s", err, &s.log)
	}

	if _, err := runHere("restore", backup, "--data", at.Folder); err == nil || !strings.Contains(err.Error(), "exists already") {
		t.Errorf("restoring over a database: %v", err)
	}
	if _, err := runHere("restore", backup, "--data", restored.Folder); err != nil {
		t.Fatal(err)
	}
	s = startServer(t, restored)
	s.call(t, submit("restored"), nil)
	var scores paging.List[scores.Score]
	s.call(t, apiCall{key: key, request: "GET /exams/" + e.ID + "/scores"}, &scores)
	if got := scores.Items; len(got) != 2 || got[0].StudentID != "before" || *got[0].Score != 2 || got[1].StudentID != "restored" {
		t.Errorf("the restored server has %+v", got)
	}
}

func TestServeRefusals(t *testing.T) {
	if address, _, _ := net.SplitHostPort(newServeCommand().Flag("addr").DefValue); !net.ParseIP(address).IsLoopback() {
		t.Errorf("the default address is %s", address)
	}
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	at := storetest.SQLite(t)
	storetest.Open(t, at)
	t.Setenv("ZHUBI_DATA", at.Folder)
	t.Setenv("ZHUBI_ADDR", taken.Addr().String())
	for want, arguments := range map[string][]string{
		"address already in use":    {"serve"},
		"--log-level must be":       {"serve", "--log-level", "loud"},
		"must start with postgres":  {"key", "list", "--database", "zhubi.db"},
		"role must be one of":       {"key", "create", "k", "--role", "king"},
		`there is no user "nobody"`: {"key", "create", "k", "--user", "nobody"},
		"there is no key":           {"key", "revoke", "k"},
		"has no database":           {"key", "list", "--data", t.TempDir()},
		"no such file":              {"backup", filepath.Join(t.TempDir(), "b.db"), "--data", t.TempDir()},
	} {
		if _, err := runHere(arguments...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", arguments, err, want)
		}
	}
}

func TestKeyCommands(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		t.Setenv("ZHUBI_DATA", at.Folder)
		t.Setenv("ZHUBI_DATABASE", at.URL)
		full, room := keyFor(t, at, "platform"), keyFor(t, at, "room", "--user", "platform", "--submit-only")
		if _, err := runHere("key", "create", "other", "--data", t.TempDir()); (err != nil) != (at.URL != "") {
			t.Errorf("--data beside the environment's database: %v", err)
		}
		list, err := runHere("key", "list")
		lines := strings.Split(list, "\n")
		if err != nil || len(lines) != 3 || !strings.Contains(list, "submit-only") || strings.Contains(list, full) {
			t.Fatalf("%v: %s", err, list)
		}
		for _, line := range lines {
			if strings.HasSuffix(line, "full") {
				_, err = runHere("key", "revoke", strings.Fields(line)[0])
			}
		}
		svc, newErr := service.New(storetest.Open(t, at), service.Config{})
		if err != nil || newErr != nil {
			t.Fatal(err, newErr)
		}
		if _, err := svc.Accounts.Authenticate(t.Context(), full); err == nil {
			t.Error("a revoked key still works")
		}
		if actor, err := svc.Accounts.Authenticate(t.Context(), room); err != nil || !actor.SubmitOnly || actor.User.Name != "platform" {
			t.Errorf("got %+v, %v", actor, err)
		}
	})
}
