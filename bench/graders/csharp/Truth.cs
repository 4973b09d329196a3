// Prints the cross-file calls of a checkout as Roslyn binds them.
using System.Diagnostics;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]);
var git = Process.Start(new ProcessStartInfo("git", "ls-files -z") { WorkingDirectory = root, RedirectStandardOutput = true })!;
var tracked = git.StandardOutput.ReadToEnd().Split('\0', StringSplitOptions.RemoveEmptyEntries);

List<string> files = [];
List<string[]> truth = [], allowed = [], open = [];
foreach (var compilation in new Projects(root, tracked).Compilations)
{
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        files.Add(tree.FilePath);
        var model = compilation.GetSemanticModel(tree);
        foreach (var node in tree.GetRoot().DescendantNodes()) Visit(node, model, tree.FilePath);
        // The compiler has no opinion of the branches that #if leaves out.
        foreach (var skipped in tree.GetRoot().DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)))
            foreach (var word in SyntaxFactory.ParseTokens(skipped.ToString()).Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
                open.Add([tree.FilePath, word.ValueText]);
    }
}
Console.WriteLine(JsonSerializer.Serialize(new { files, truth, allowed, open }));

void Visit(SyntaxNode node, SemanticModel model, string caller)
{
    void Record(List<string[]> edges, ISymbol target) => edges.AddRange(target.DeclaringSyntaxReferences
        .Select(declaration => declaration.SyntaxTree.FilePath)
        .Where(callee => callee != caller)
        .Select(callee => new[] { caller, callee, target.Name }));

    switch (node)
    {
        case InvocationExpressionSyntax call:
            if (model.GetSymbolInfo(call).Symbol is not IMethodSymbol method || method.MethodKind == MethodKind.DelegateInvoke)
                open.Add([caller, LastName(call.Expression)]);
            else if (method.IsAbstract || method.IsExtern || method.IsImplicitlyDeclared && method.ReducedFrom == null)
            {
                if (method.Locations.Any(location => location.IsInSource)) open.Add([caller, method.Name]);
            }
            else Record(truth, method.PartialImplementationPart ?? method.ReducedFrom ?? method);
            break;
        case BaseObjectCreationExpressionSyntax creation:
            if (model.GetTypeInfo(creation).Type is not INamedTypeSymbol { TypeKind: not TypeKind.Error } type)
                open.Add([caller, creation is ObjectCreationExpressionSyntax named ? LastName(named.Type) : "new"]);
            else if (type.DeclaringSyntaxReferences.Length == 1 && type.TypeKind != TypeKind.Delegate) Record(truth, type);
            else Record(allowed, type); // Any part of a partial type may stand for it.
            break;
        case ElementAccessExpressionSyntax or ElementBindingExpressionSyntax or ImplicitElementAccessSyntax:
            if (model.GetSymbolInfo(node).Symbol is { } indexer) Record(allowed, indexer);
            break;
        case InitializerExpressionSyntax items when items.IsKind(SyntaxKind.CollectionInitializerExpression):
            foreach (var item in items.Expressions)
                if (model.GetCollectionInitializerSymbolInfo(item).Symbol is IMethodSymbol add) Record(allowed, add.ReducedFrom ?? add);
            break;
        case ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax:
            var info = model.GetSymbolInfo(node);
            if ((info.Symbol ?? info.CandidateSymbols.FirstOrDefault()) is { } constructor) Record(allowed, constructor.ContainingType);
            break;
    }
}

static string LastName(ExpressionSyntax name) => name switch
{
    MemberAccessExpressionSyntax member => LastName(member.Name),
    MemberBindingExpressionSyntax member => LastName(member.Name),
    QualifiedNameSyntax qualified => LastName(qualified.Right),
    SimpleNameSyntax simple => simple.Identifier.ValueText,
    _ => "",
};
