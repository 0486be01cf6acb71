import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Prints the methods and the calls of the files on standard input, as javac sees them. The argument is the class path. */
final class Oracle extends TreePathScanner<Void, Void> {
  private final JavacTask task;
  private final Trees trees;
  private final Map<Element, String> places = new HashMap<>();
  private final List<Supplier<String>> functions = new ArrayList<>();
  private final List<Supplier<String>> calls = new ArrayList<>();

  private Oracle(JavacTask task) {
    this.task = task;
    this.trees = Trees.instance(task);
  }

  public static void main(String[] args) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> paths = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().toList();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromStrings(paths);
    List<String> options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", args[0]);
    JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    Oracle oracle = new Oracle(task);
    units.forEach(unit -> oracle.scan(unit, null));
    System.out.printf("{\"functions\":[%s],\"calls\":[%s]}", joined(oracle.functions), joined(oracle.calls));
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method && method.getKind() == ElementKind.METHOD) {
      places.put(method, placeAt(offsetOfName(tree)));
      TypeElement owner = (TypeElement) method.getEnclosingElement();
      Set<Element> supertypes = supertypesOf(owner.asType());
      Stream<ExecutableElement> bases =
          supertypes.stream()
              .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
              .filter(base -> task.getElements().overrides(method, base, owner));
      functions.add(() -> record(method, places.get(method), "bases", bases.map(this::placeOf), "supertypes", supertypes.stream().map(Object::toString)));
    }
    return super.visitMethod(tree, unused);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    ExpressionTree callee = tree.getMethodSelect();
    if (trees.getElement(new TreePath(getCurrentPath(), callee)) instanceof ExecutableElement method && method.getKind() == ElementKind.METHOD) {
      String place = placeAt(trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), callee));
      Stream<String> receivers = Stream.ofNullable(receiverOf(callee)).map(Object::toString);
      calls.add(() -> record(method, place, "targets", Stream.of(placeOf(method)), "receivers", receivers));
    }
    return super.visitMethodInvocation(tree, unused);
  }

  private Element receiverOf(ExpressionTree callee) {
    if (callee instanceof MemberSelectTree select) {
      TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), select.getExpression()));
      boolean isStatic = type == null || select.getExpression().toString().endsWith("super");
      return isStatic ? null : task.getTypes().asElement(task.getTypes().erasure(type));
    }
    TreePath path = getCurrentPath();
    while (!(path.getLeaf() instanceof com.sun.source.tree.ClassTree)) {
      path = path.getParentPath();
    }
    return trees.getElement(path);
  }

  private Set<Element> supertypesOf(TypeMirror type) {
    Set<Element> all = new LinkedHashSet<>();
    for (TypeMirror base : task.getTypes().directSupertypes(type)) {
      all.add(task.getTypes().asElement(base));
      all.addAll(supertypesOf(base));
    }
    all.remove(null);
    return all;
  }

  private long offsetOfName(MethodTree tree) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    Tree result = tree.getReturnType();
    long from = Math.max(trees.getSourcePositions().getEndPosition(unit, result), 0);
    try {
      Matcher name = Pattern.compile(Pattern.quote(tree.getName().toString())).matcher(unit.getSourceFile().getCharContent(true));
      return name.find((int) from) ? name.start() : from;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private String placeAt(long offset) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    return unit.getSourceFile().getName() + ":" + unit.getLineMap().getLineNumber(Math.max(offset, 0));
  }

  private String placeOf(Element method) {
    return places.getOrDefault(method, "outside");
  }

  private static String record(Element method, String place, String firstKey, Stream<String> first, String secondKey, Stream<String> second) {
    return String.format("{\"name\":\"%s\",\"place\":\"%s\",\"%s\":%s,\"%s\":%s}", method.getSimpleName(), place, firstKey, list(first), secondKey, list(second));
  }

  private static String list(Stream<String> texts) {
    return texts.map(text -> '"' + text + '"').collect(Collectors.joining(",", "[", "]"));
  }

  private static String joined(List<Supplier<String>> records) {
    return records.stream().map(Supplier::get).collect(Collectors.joining(","));
  }
}
