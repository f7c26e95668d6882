package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/llm/llmtest"
)

const oilQuestions = "题号,题干,分值,参考答案\n1,为什么要给自行车链条上油？,4,油可以减小摩擦，还能隔绝空气防止生锈。\n"

// oilFlags names a sheet of six answers, and a server that gives each three quarters of the marks.
func oilFlags(t *testing.T) ([]string, *llmtest.Server) {
	sheet, credits := "学号,题号,答案,教师评分\n", map[string]float64{}
	for i := range 6 {
		answer := "骑起来省力" + strings.Repeat("呀", i)
		credits[answer], sheet = 0.75, sheet+fmt.Sprintf("S1000%d,1,%s,\n", i, answer)
	}
	server := llmtest.New(t, llmtest.Marker(credits))
	return sheetFlags(t, oilQuestions, sheet, "--llm-url", server.URL, "--llm-model", "stand-in", "--llm-at-once", "1"), server
}

func TestTheSecondMarkerIsPlannedTriedUsedAndForgotten(t *testing.T) {
	flags, server := oilFlags(t)
	for _, step := range []struct {
		command, want string
		requests      int
	}{
		{"second-marker plan", "takes 8 requests", 0},
		{"second-marker try --out -", "S10004,1,4,3,", 7},
		{"grade --out -", "S10005,1,3,4,", 8},
		{"grade --out -", "S10005,1,3,4,", 8},
		{"second-marker forget --student S10005", "Deleted 1 verdicts", 8},
		{"grade --out -", "S10005,1,3,4,", 9},
	} {
		own := flags
		if strings.Contains(step.command, "forget") {
			own = flags[:slices.Index(flags, "--llm-url")]
		}
		out, err := runHere(append(strings.Fields(step.command), own...)...)
		if err != nil || !strings.Contains(out, step.want) || len(server.Requests()) != step.requests {
			t.Fatalf("%s: got %v after %d requests: %s", step.command, err, len(server.Requests()), out)
		}
	}
}

func TestAWrongKeyStopsTheGrading(t *testing.T) {
	flags, server := oilFlags(t)
	t.Setenv("ZHUBI_LLM_KEY", "not-the-key")
	server.Respond(func(r llmtest.Request) llmtest.Response { return llmtest.Response{Status: 401, Content: r.Key} })
	out, messages, err := executeAlone(newGradeCommand(), append(flags, "--out", "-")...)
	if err == nil || !strings.Contains(err.Error(), "refused the key") || strings.Contains(err.Error()+messages, "not-the-key") || out != "" || server.Requests()[0].Key != "not-the-key" || len(server.Requests()) != 1 {
		t.Errorf("got %v, %q and %q", err, out, messages)
	}
}

func TestAKilledGradingAsksForNoKeptVerdictAgain(t *testing.T) {
	flags, server := oilFlags(t)
	arguments, reached := append([]string{"grade", "--out", "-"}, flags...), make(chan struct{})
	server.Respond(func(r llmtest.Request) llmtest.Response {
		if len(server.Requests()) == 5 {
			close(reached)
			<-r.Done
		}
		return llmtest.Marker(nil)(r)
	})
	child := childCommand(t, arguments...)
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	<-reached
	_ = child.Process.Kill()
	_ = child.Wait()
	out, err := runHere(arguments...)
	if requests := server.Requests(); err != nil || len(requests) != 9 || requests[5].Answer != requests[4].Answer || len(records(t, out)) != 7 {
		t.Errorf("got %v after %d requests: %s", err, len(requests), out)
	}
}
