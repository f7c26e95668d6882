// Command play-review plays a teacher through the service's review queue on sets of marked answers. She gives the set's
// mark to each answer that the queue shows her, stops when it says that the question is settled, and accepts the rest.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"zhubi/dictionaries"
	"zhubi/internal/labelled"
	"zhubi/internal/modelstore"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/store"
	"zhubi/internal/verdicts"
)

type options struct {
	meaning  bool
	verdicts string
	sets     []string
}

func main() {
	var o options
	flag.BoolVar(&o.meaning, "meaning", false, "mark by meaning, with the installed model")
	flag.StringVar(&o.verdicts, "verdicts", os.TempDir()+"/zhubi-verdicts", "keep the meaning model's verdicts in this `folder`")
	flag.Parse()
	if o.sets = flag.Args(); len(o.sets) == 0 {
		fmt.Fprintln(os.Stderr, "play-review: name folders that hold questions.csv and answers.csv")
		os.Exit(2)
	}
	if err := run(context.Background(), o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "play-review:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set\tanswers\tread\tlarge errors\texpected\twithout marks")
	err := withTeacher(ctx, o, func(t teacher) error {
		for _, folder := range o.sets {
			questions, answers, err := labelled.ReadSet(ctx, folder)
			if err != nil {
				return err
			}
			r, err := t.play(ctx, questions, answers)
			if err != nil {
				return err
			}
			percent := 100 / float64(r.answers)
			fmt.Fprintf(table, "%s\t%d\t%.1f%%\t%.1f%%\t%.1f%%\t%.1f%%\n", filepath.Base(folder), r.answers,
				float64(r.read)*percent, float64(r.errors)*percent, r.expected*percent, float64(r.errorsBefore)*percent)
		}
		return nil
	})
	return errors.Join(err, table.Flush())
}

// withTeacher runs a service on a database of its own.
func withTeacher(ctx context.Context, o options, use func(teacher) error) (err error) {
	// The teacher waits for the model however slow it is, so that the figures do not depend on the machine.
	config := service.Config{Model: modelhost.Config{ReadingLimit: 24 * time.Hour}}
	if o.meaning {
		config.Model.Meaning = modelstore.On
		if config.Model.Models, err = modelstore.FromEnvironment(dictionaries.Adapter); err != nil {
			return err
		}
		if config.Model.Verdicts, err = verdicts.Open(o.verdicts); err != nil {
			return err
		}
		defer config.Model.Verdicts.Close()
	}
	folder, err := os.MkdirTemp("", "play-review")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	db, err := store.Open(ctx, store.Location{Folder: folder})
	if err != nil {
		return err
	}
	defer db.Close()
	svc, err := service.New(db, config)
	if err != nil {
		return err
	}
	defer svc.Close()
	if err := svc.Prepare(ctx, nil); err != nil {
		return err
	}
	stop, err := svc.Jobs.Work(ctx)
	if err != nil {
		return err
	}
	defer stop()
	actor, err := signIn(ctx, svc.Accounts)
	if err != nil {
		return err
	}
	return use(teacher{svc, actor})
}

func signIn(ctx context.Context, users *accounts.Service) (access.Actor, error) {
	who := accounts.Credentials{Name: "teacher", Password: ids.New()}
	if _, err := users.CreateUser(ctx, access.Operator(), accounts.NewUser{Name: who.Name, Password: who.Password}); err != nil {
		return access.Actor{}, err
	}
	session, err := users.SignIn(ctx, who, "")
	if err != nil {
		return access.Actor{}, err
	}
	return users.Authenticate(ctx, session.Token)
}
