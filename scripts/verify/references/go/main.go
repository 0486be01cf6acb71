// Command oracle prints the functions and the calls of the module in the working folder, as go/types sees them.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type function struct {
	Name       string   `json:"name"`
	Place      string   `json:"place"`
	Bases      []string `json:"bases"`
	Supertypes []string `json:"supertypes"`
}

type call struct {
	Name      string   `json:"name"`
	Place     string   `json:"place"`
	Targets   []string `json:"targets"`
	Receivers []string `json:"receivers"`
}

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Dir, Export            string
	DepOnly                            bool
	GoFiles, TestGoFiles, XTestGoFiles []string
}

// checker reads the module's packages from source, with their tests, and all others from their export data.
type checker struct {
	root     string
	files    *token.FileSet
	listed   map[string]listed
	checked  map[string]*types.Package
	compiled types.Importer
	info     *types.Info
	trees    []*ast.File
}

func (c *checker) Import(path string) (*types.Package, error) {
	known, ok := c.listed[path]
	if !ok || known.DepOnly {
		return c.compiled.Import(path)
	}
	if _, ok := c.checked[path]; !ok {
		c.checked[path] = nil
		c.checked[path] = c.check(path, known.Dir, append(known.GoFiles, known.TestGoFiles...))
	}
	if c.checked[path] == nil {
		return nil, fmt.Errorf("%s imports itself through its tests", path)
	}
	return c.checked[path], nil
}

func (c *checker) check(path, folder string, names []string) *types.Package {
	var trees []*ast.File
	for _, name := range names {
		tree, err := parser.ParseFile(c.files, filepath.Join(folder, name), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		trees = append(trees, tree)
	}
	c.trees = append(c.trees, trees...)
	checked, _ := (&types.Config{Importer: c, Error: func(error) {}}).Check(path, c.files, trees, c.info)
	return checked
}

func (c *checker) placeOf(at token.Pos) string {
	position := c.files.Position(at)
	if path, ok := strings.CutPrefix(position.Filename, c.root+"/"); ok {
		return fmt.Sprintf("%s:%d", path, position.Line)
	}
	return "outside"
}

func load() *checker {
	root, _ := os.Getwd()
	c := &checker{root: root, files: token.NewFileSet(), listed: map[string]listed{}, checked: map[string]*types.Package{}}
	c.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	output, err := exec.Command("go", "list", "-e", "-json", "-export", "-deps", "-test", "./...").Output()
	if err != nil {
		log.Fatal(err)
	}
	var own []listed
	for decoder := json.NewDecoder(strings.NewReader(string(output))); decoder.More(); {
		var one listed
		if err := decoder.Decode(&one); err != nil {
			log.Fatal(err)
		}
		c.listed[one.ImportPath] = one
		if !one.DepOnly && !strings.Contains(one.ImportPath, ".test") {
			own = append(own, one)
		}
	}
	c.compiled = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(c.listed[path].Export) })
	for _, one := range own {
		_, _ = c.Import(one.ImportPath)
	}
	for _, one := range own {
		c.check(one.ImportPath+"_test", one.Dir, one.XTestGoFiles)
	}
	return c
}

func (c *checker) functions() []*function {
	var interfaces []*types.Interface
	var concrete []types.Type
	byObject := map[types.Object]*function{}
	var all []*function
	for _, object := range c.info.Defs {
		switch object := object.(type) {
		case *types.Func:
			byObject[object] = &function{object.Name(), c.placeOf(object.Pos()), []string{"outside"}, []string{}}
			all = append(all, byObject[object])
		case *types.TypeName:
			if !types.IsInterface(object.Type()) {
				concrete = append(concrete, types.NewPointer(object.Type()))
			}
		}
	}
	for node, known := range c.info.Types {
		if _, ok := node.(*ast.InterfaceType); ok {
			interfaces = append(interfaces, known.Type.Underlying().(*types.Interface))
		}
	}
	for _, wanted := range interfaces {
		for _, one := range concrete {
			if !types.Implements(one, wanted) {
				continue
			}
			for method := range wanted.Methods() {
				own, _, _ := types.LookupFieldOrMethod(one, false, method.Pkg(), method.Name())
				if found := byObject[own]; found != nil {
					found.Bases = append(found.Bases, c.placeOf(method.Pos()))
					found.Supertypes = append(found.Supertypes, fmt.Sprintf("%p", wanted))
				}
			}
		}
	}
	return all
}

func (c *checker) callOf(node *ast.CallExpr) (call, bool) {
	callee := ast.Unparen(node.Fun)
	switch generic := callee.(type) {
	case *ast.IndexExpr:
		callee = generic.X
	case *ast.IndexListExpr:
		callee = generic.X
	}
	name, _ := callee.(*ast.Ident)
	receivers := []string{}
	if selector, ok := callee.(*ast.SelectorExpr); ok {
		name = selector.Sel
		if receiver := c.info.TypeOf(selector.X); receiver != nil && types.IsInterface(receiver) {
			receivers = append(receivers, fmt.Sprintf("%p", receiver.Underlying()))
		}
	}
	if name == nil || c.info.Uses[name] == nil {
		return call{}, false
	}
	return call{name.Name, c.placeOf(name.Pos()), []string{c.placeOf(c.info.Uses[name].Pos())}, receivers}, true
}

func main() {
	c := load()
	var calls []call
	for _, tree := range c.trees {
		for node := range ast.Preorder(tree) {
			if expression, ok := node.(*ast.CallExpr); ok {
				if found, ok := c.callOf(expression); ok {
					calls = append(calls, found)
				}
			}
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"functions": c.functions(), "calls": calls}); err != nil {
		log.Fatal(err)
	}
}
