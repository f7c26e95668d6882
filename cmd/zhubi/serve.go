package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"zhubi/internal/modelstore"
	"zhubi/internal/netguard"
	"zhubi/internal/service"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/modelhost"
	"zhubi/nlp"
	"zhubi/server"
	"zhubi/server/web"
)

const defaultAddress = "127.0.0.1:8080"

type serveFlags struct {
	databaseFlags
	address, publicURL  string
	logLevel, logFormat string
	lease, readingLimit time.Duration
	meaning             meaningFlag
	llm                 llmFlags
	llmImages           bool
	allowedNetworks     []string
	server              server.Config
}

func newServeCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the API and the pages",
		Long: "Serve the API and the pages. Until there is an administrator, each start prints a one-time link for creating one.\n" +
			"Every flag can be set in the environment too: ZHUBI_LOG_LEVEL for --log-level, and so on.",
		Example: "  zhubi serve\n  zhubi serve --database postgres://zhubi@localhost/zhubi --url https://zhubi.example.edu --trusted-proxy 127.0.0.1",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return serve(command, &flags) },
	}
	flags.register(command)
	flags.meaning.register(command)
	flags.llm.register(command)
	set := command.Flags()
	set.BoolVar(&flags.llmImages, "llm-images", false, "the model of --llm-url reads pictures")
	set.StringVar(&flags.address, "addr", defaultAddress, "`address` to listen on")
	set.StringVar(&flags.publicURL, "url", "", "the `URL` that users reach the server at, if it is behind a proxy")
	set.StringSliceVar(&flags.server.TrustedProxies, "trusted-proxy", nil, "`address` or network of a proxy whose X-Forwarded-For is believed; may be repeated")
	set.StringSliceVar(&flags.allowedNetworks, "allow-network", nil, "private `address` or network that webhooks and schools' language models may be on; may be repeated")
	set.IntVar(&flags.server.MaxRequests, "max-requests", server.DefaultMaxRequests, "requests under way before others get 503")
	set.DurationVar(&flags.lease, "job-lease", jobs.DefaultLease, "how long a job may be silent before another server takes it over")
	set.DurationVar(&flags.readingLimit, "reading-limit", modelhost.DefaultReadingLimit, "how long the meaning model may read for one request; a larger batch is refused at once")
	set.StringVar(&flags.logLevel, "log-level", "info", "debug, info, warn or error")
	set.StringVar(&flags.logFormat, "log-format", "text", "text or json")
	return command
}

func (f *serveFlags) logger(w io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(f.logLevel)) != nil {
		return nil, fmt.Errorf("--log-level must be debug, info, warn or error, not %q", f.logLevel)
	}
	switch options := (&slog.HandlerOptions{Level: level}); f.logFormat {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, fmt.Errorf("--log-format must be text or json, not %q", f.logFormat)
}

func serve(command *cobra.Command, flags *serveFlags) error {
	log, err := flags.logger(command.ErrOrStderr())
	if err != nil {
		return err
	}
	if flags.lease < 100*time.Millisecond || flags.server.MaxRequests < 1 || flags.readingLimit <= 0 {
		return errors.New("--job-lease must be 100ms or more, --max-requests 1 or more, and --reading-limit above 0")
	}
	if _, err := flags.llm.client(); err != nil {
		return err
	}
	guard, err := netguard.Allowing(flags.allowedNetworks)
	if err != nil {
		return fmt.Errorf("--allow-network: %w", err)
	}
	at, err := flags.location()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", flags.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	// The segmenter is the slowest thing to load, so the database is opened meanwhile.
	segmenter := sync.OnceValues(nlp.NewSegmenter)
	go segmenter() //nolint:errcheck // the service takes its result

	ctx := command.Context()
	flags.server.Log = log
	config := service.Config{Segmenter: segmenter, Log: log, Lease: flags.lease, Guard: guard, Model: modelhost.Config{Meaning: flags.meaning.mode, ReadingLimit: flags.readingLimit}}
	config.LLM = llmhost.Config{Default: flags.llm.Server, Images: flags.llmImages, Timeout: flags.llm.Timeout}
	if config.Model.Models, err = flags.models(command, log); err != nil {
		return err
	}
	if config.Model.Meaning != modelstore.Off {
		if config.Model.Verdicts, err = flags.data.verdicts(); err != nil {
			log.Warn("the model's verdicts are kept in memory alone", "error", err)
		}
		defer config.Model.Verdicts.Close()
	}
	return withService(ctx, at, config, func(svc *service.Service) error {
		if err := at.Remember(); err != nil {
			log.Warn("the data folder cannot note its database, so other commands need --database", "error", err)
		}
		cilin, err := flags.installedCilinFile()
		if err == nil {
			err = svc.Prepare(ctx, cilin)
		}
		if err != nil {
			return err
		}
		flags.server.Pages = web.Pages(svc)
		handler, err := server.New(svc, flags.server)
		if err != nil {
			return err
		}
		if err := flags.announce(command, svc, listener.Addr()); err != nil {
			return err
		}
		stopJobs, err := svc.Jobs.Work(ctx)
		if err != nil {
			return err
		}
		defer stopJobs()
		return handler.Serve(ctx, listener)
	})
}

// models returns the store of models, which is nil if there is no folder for one. If the mode is on, it holds the model.
func (f *serveFlags) models(command *cobra.Command, log *slog.Logger) (*modelstore.Store, error) {
	models, err := f.meaning.store()
	switch on := f.meaning.mode == modelstore.On; {
	case err != nil && on:
		return nil, err
	case err != nil && f.meaning.mode == modelstore.Auto:
		log.Warn("the meaning model cannot be used", "error", err)
	case on && !models.Installed():
		return models, installModel(command.Context(), models, "", command.ErrOrStderr())
	}
	return models, nil
}

// installedCilinFile returns nil if the full Cilin is not installed.
func (f *serveFlags) installedCilinFile() ([]byte, error) {
	var content []byte
	path, err := f.data.cilinPath()
	if err == nil {
		content, err = os.ReadFile(path)
	}
	if errors.Is(err, errNoDataFolder) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// announce prints to standard output, so that the set-up link stays out of the log.
func (f *serveFlags) announce(command *cobra.Command, svc *service.Service, address net.Addr) error {
	url := strings.TrimSuffix(f.publicURL, "/")
	if url == "" {
		url = "http://" + address.String()
	}
	token, err := svc.Accounts.SetupToken(command.Context())
	if err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "Zhubi is at %s\n", url)
	if token != "" {
		fmt.Fprintf(command.OutOrStdout(), "To create the first administrator, open %s/setup?token=%s\n", url, token)
	}
	return nil
}
