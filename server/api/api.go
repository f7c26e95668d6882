// Package api is the JSON API. Each route decodes a request, calls the service once, and encodes the reply.
package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"
	"golang.org/x/sync/semaphore"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
)

// Prefix is where the API's routes start.
const Prefix = "/api/v1"

// The limits on requests' bodies.
const (
	// MaxBodyBytes is for the routes that take answers, marks, questions or a roster as JSON.
	MaxBodyBytes = 32 << 20
	smallBody    = 256 << 10
	// bodyBudget is how many bytes of all bodies may be under way before other requests get 503.
	bodyBudget = 2 * limits.MaxFileBytes
)

type routes struct {
	huma.API
	service *service.Service
	bodies  *semaphore.Weighted
}

// huma takes its type of error from a variable of its own.
var useProblems = sync.OnceFunc(func() { huma.NewError = humaProblem })

// Mount adds the API, its description at /openapi.json, and its reference page at /docs.
func Mount(engine *gin.Engine, svc *service.Service) {
	useProblems()
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshal}
	description := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "Zhubi", Version: "1", Description: "Grades Chinese subjective answers, explains every score, and diagnoses mastery."},
		Components: &huma.Components{
			Schemas:         huma.NewMapRegistry("#/components/schemas/", schemaName),
			SecuritySchemes: map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer", Description: "An API key, or a session's token."}},
		},
	}
	var operations []*huma.Operation
	description.OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, op *huma.Operation) { operations = append(operations, op) }}
	config := huma.Config{OpenAPI: description, DefaultFormat: "application/json", Formats: map[string]huma.Format{"application/json": format, "json": format}}
	r := &routes{humagin.New(engine, config), svc, semaphore.NewWeighted(bodyBudget)}
	r.grading()
	r.languageModel()
	r.secondMarker()
	r.accounts()
	r.schools()
	r.exams()
	r.questions()
	r.answers()
	r.pictures()
	r.students()
	r.marks()
	r.markers()
	r.assignments()
	r.jobs()
	r.events()
	r.results()
	r.banks()
	r.publishing()
	r.design()
	r.quizzes()
	r.courses()
	r.courseContents()
	r.courseTrends()
	r.dictionaries()
	r.packs()
	mountReference(engine, description, operations)
}

// schemaName tells the pipeline's types from the service's types of the same name.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if from := path.Base(t.PkgPath()); t.Name() != "" && from != "api" && from != "service" && from != "store" {
		return strings.ToUpper(from[:1]) + from[1:] + name
	}
	return name
}

// malformed leads the message of a body that is not JSON, which is all that huma keeps of the error.
const malformed = "malformed JSON: "

func unmarshal(data []byte, into any) error {
	// The decoder would turn other encodings into replacement characters, and those into a score of zero.
	if !utf8.Valid(data) {
		return errors.New(malformed + "it is not in UTF-8")
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s%w, at byte %d", malformed, err, syntax.Offset)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "the body"), wrong.Value)
	}
	return err
}

// route describes one operation.
type route struct {
	id, method, path, tag, summary string
	// status is that of success; 200 by default, or 204 without a body.
	status int
	// limit is the most bytes in the body; smallBody by default.
	limit int64
	// public needs no key. lenient leaves the body's checking to its own decoders. pure stores nothing.
	public, lenient, pure bool
	// spooled takes a file as its body, which the handler finds in its visit.
	spooled bool
}

// reply is a JSON body.
type reply[T any] struct{ Body T }

// handle adds a route that replies with JSON.
func handle[In, Out any](r *routes, rt route, call func(context.Context, access.Actor, *In) (Out, error)) {
	handleRaw(r, rt, func(ctx context.Context, a access.Actor, in *In) (*reply[Out], error) {
		out, err := call(ctx, a, in)
		return &reply[Out]{out}, err
	})
}

// handleEmpty adds a route that replies with nothing.
func handleEmpty[In any](r *routes, rt route, call func(context.Context, access.Actor, *In) error) {
	handleRaw(r, rt, func(ctx context.Context, a access.Actor, in *In) (*struct{}, error) { return nil, call(ctx, a, in) })
}

func handleRaw[In, Out any](r *routes, rt route, call func(context.Context, access.Actor, *In) (*Out, error)) {
	rt.limit = cmp.Or(rt.limit, smallBody)
	op := huma.Operation{
		OperationID: rt.id, Method: rt.method, Path: Prefix + rt.path, Tags: []string{rt.tag}, Summary: rt.summary, DefaultStatus: rt.status,
		MaxBodyBytes: rt.limit, BodyReadTimeout: 10 * time.Second, SkipValidateBody: rt.lenient, RejectUnknownQueryParameters: true,
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) { r.guard(rt, ctx, next) }},
	}
	if rt.limit > smallBody {
		op.BodyReadTimeout = largeBodyTime
	}
	if rt.spooled {
		op.RequestBody = fileBody()
	}
	if !rt.public {
		op.Security = []map[string][]string{{"key": {}}}
	}
	if _, isFile := any(new(Out)).(*download); isFile {
		op.Responses = map[string]*huma.Response{"200": {Content: binaryContent()}}
	}
	if rt.retriable() {
		op.Parameters = []*huma.Param{{Name: retryHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "Any unique text. Sending the request again with it gets the first reply, and changes nothing."}}
	}
	huma.Register(r, op, func(ctx context.Context, in *In) (*Out, error) {
		v := ctx.Value(visitKey{}).(*visit)
		if v.request != nil {
			v.actor = v.actor.Once(v.gin.GetHeader(retryHeader), v.request.Sum(nil))
		}
		out, err := call(ctx, v.actor, in)
		if err != nil {
			return nil, problemOf(v.gin, err)
		}
		return out, nil
	})
}

func (rt route) retriable() bool { return rt.method != http.MethodGet && !rt.public && !rt.pure }
