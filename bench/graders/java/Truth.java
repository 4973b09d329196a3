import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/**
 * Prints the cross-file calls of a checkout as javac binds them. Annotation processors are off, so
 * none of the checkout's code runs. Libraries come from CLASSPATH; calls into a missing one stay open.
 */
public class Truth extends TreePathScanner<Void, Void> {
  private final Path root;
  private final Trees trees;
  private final Set<String> truth = new TreeSet<>();
  private final Set<String> allowed = new TreeSet<>();
  private final Set<String> open = new TreeSet<>();

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]).toRealPath();
    List<String> files = trackedFiles(root);
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var sources = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)
        .getJavaFileObjectsFromPaths(files.stream().map(root::resolve).toList());
    var options = List.of("-proc:none", "-implicit:none", "-XDshould-stop.ifError=FLOW");
    JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, sources);
    var units = task.parse();
    task.analyze();

    Truth found = new Truth(root, Trees.instance(task));
    units.forEach(unit -> found.scan(unit, null));
    System.out.printf("{\"files\":%s,\"truth\":[%s],\"allowed\":[%s],\"open\":[%s]}%n",
        row(files.toArray(String[]::new)),
        String.join(",", found.truth), String.join(",", found.allowed), String.join(",", found.open));
  }

  private Truth(Path root, Trees trees) {
    this.root = root;
    this.trees = trees;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    String name = lastName(call.getMethodSelect());
    Element target = elementOf(call.getMethodSelect());
    if (!(target instanceof ExecutableElement)) open.add(row(caller(), name));
    else if (target.getKind() == ElementKind.CONSTRUCTOR) record(allowed, target.getEnclosingElement());
    else if (trees.getTree(target) instanceof MethodTree method && method.getBody() != null) record(truth, target);
    else if (fileOf(target) != null) open.add(row(caller(), name));
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree creation, Void unused) {
    Element type = elementOf(creation.getIdentifier());
    if (type == null || type.asType().getKind() == TypeKind.ERROR) {
      open.add(row(caller(), lastName(creation.getIdentifier())));
    } else {
      record(type.getKind().isInterface() ? allowed : truth, type);
    }
    return super.visitNewClass(creation, unused);
  }

  private Element elementOf(Tree child) {
    return trees.getElement(new TreePath(getCurrentPath(), child));
  }

  private void record(Set<String> edges, Element target) {
    String callee = fileOf(target);
    if (callee != null && !callee.equals(caller())) edges.add(row(caller(), callee, target.getSimpleName().toString()));
  }

  private String caller() {
    return relative(getCurrentPath());
  }

  /** Null for a library's element. Generated members, such as an enum's values(), take their type's file. */
  private String fileOf(Element element) {
    TreePath declaration = trees.getPath(element instanceof TypeElement ? element : element.getEnclosingElement());
    return declaration == null ? null : relative(declaration);
  }

  private String relative(TreePath node) {
    return root.relativize(Path.of(node.getCompilationUnit().getSourceFile().toUri())).toString().replace('\\', '/');
  }

  private static String lastName(Tree name) {
    if (name instanceof ParameterizedTypeTree generic) return lastName(generic.getType());
    return name instanceof MemberSelectTree member ? member.getIdentifier().toString() : name.toString();
  }

  private static List<String> trackedFiles(Path root) throws IOException {
    Process git = new ProcessBuilder("git", "ls-files", "-z", "*.java").directory(root.toFile()).start();
    String listing = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return Stream.of(listing.split("\0")).filter(file -> !file.endsWith("module-info.java")).toList();
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> '"' + cell.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(Collectors.joining(",", "[", "]"));
  }
}
