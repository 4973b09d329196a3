// Prints the calls of a checkout as go/types resolves them. It type-checks from source and runs none of it.
package main

import (
	"encoding/json"
	"go/ast"
	"go/types"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

func main() {
	root, err := filepath.Abs(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	config := &packages.Config{Mode: packages.LoadAllSyntax, Dir: root, Tests: true, Env: append(os.Environ(), "CGO_ENABLED=0")}
	loaded, err := packages.Load(config, "./...")
	if err != nil {
		log.Fatal(err)
	}
	packages.PrintErrors(loaded)

	files, truth, open := map[string]bool{}, map[[3]string]bool{}, map[[2]string]bool{}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			from, _ := filepath.Rel(root, pkg.Fset.File(file.Pos()).Name())
			if !filepath.IsLocal(from) {
				continue
			}
			files[from] = true
			ast.Inspect(file, func(node ast.Node) bool {
				switch callee := calleeOf(pkg.TypesInfo, node).(type) {
				case *types.Var:
					open[[2]string{from, callee.Name()}] = true
				case *types.Func, *types.TypeName:
					if declaring := pkg.Fset.File(callee.Pos()); declaring != nil {
						to, _ := filepath.Rel(root, declaring.Name())
						truth[[3]string{from, to, callee.Name()}] = true
					}
				}
				return true
			})
		}
	}
	err = json.NewEncoder(os.Stdout).Encode(map[string]any{
		"files": keys(files), "truth": keys(truth), "open": keys(open), "allowed": []any{},
	})
	if err != nil {
		log.Fatal(err)
	}
}

// A call through an interface is a call of the interface's method. A literal of a named type constructs it.
func calleeOf(info *types.Info, node ast.Node) types.Object {
	switch node := node.(type) {
	case *ast.CallExpr:
		return typeutil.Callee(info, node)
	case *ast.CompositeLit:
		if named, ok := types.Unalias(info.TypeOf(node)).(*types.Named); ok && node.Type != nil {
			return named.Obj()
		}
	}
	return nil
}

func keys[K comparable](set map[K]bool) []K {
	return slices.AppendSeq([]K{}, maps.Keys(set))
}
