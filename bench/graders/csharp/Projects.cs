using System.Runtime.InteropServices;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

/// <summary>
/// One compilation for each project file, read as XML: MSBuild never sees the checkout, so none of its
/// targets or generators run. Conditions are ignored, and packages are absent.
/// </summary>
class Projects(string root, string[] tracked)
{
    static readonly string[] ImplicitUsings =
        ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading", "System.Threading.Tasks"];

    static readonly string[] ImplicitWebUsings =
    [
        "System.Net.Http.Json", "Microsoft.AspNetCore.Builder", "Microsoft.AspNetCore.Hosting", "Microsoft.AspNetCore.Http",
        "Microsoft.AspNetCore.Routing", "Microsoft.Extensions.Configuration", "Microsoft.Extensions.DependencyInjection",
        "Microsoft.Extensions.Hosting", "Microsoft.Extensions.Logging",
    ];

    static readonly MetadataReference[] Framework = Directory
        .GetDirectories(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "../../../packs"), "*.App.Ref")
        .SelectMany(pack => Directory.GetFiles(Path.Combine(Directory.GetDirectories(pack).Max()!, "ref"), "*.dll", SearchOption.AllDirectories))
        .Select(assembly => MetadataReference.CreateFromFile(assembly))
        .ToArray();

    readonly string[] projects = tracked.Where(file => file.EndsWith(".csproj")).ToArray();
    readonly Dictionary<string, CSharpCompilation> compiled = [];

    public IEnumerable<CSharpCompilation> Compilations => projects.Select(Compile);

    CSharpCompilation Compile(string project)
    {
        if (compiled.TryGetValue(project, out var done)) return done;
        var settings = Settings(project);
        var symbols = settings.Descendants("DefineConstants").SelectMany(list => list.Value.Split(';')).Where(SyntaxFacts.IsValidIdentifier);
        var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: symbols);
        var trees = tracked
            .Where(file => file.EndsWith(".cs") && OwnerFolder(file) == Folder(project))
            .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(Path.Combine(root, file)), options, file))
            .Append(CSharpSyntaxTree.ParseText(Preamble(settings), options));
        var references = Referenced(project).Distinct().Select(other => Compile(other).ToMetadataReference());
        return compiled[project] = CSharpCompilation.Create(
            AssemblyName(project), trees, [.. Framework, .. references], new(OutputKind.ConsoleApplication, allowUnsafe: true));
    }

    /// <summary>What the SDK would generate. Every project is made a friend, since none is signed here.</summary>
    string Preamble(XElement settings)
    {
        var usings = settings.Descendants("Using").Where(item => item.Attribute("Include") != null).Select(item =>
            (item.Attribute("Alias") is { } alias ? $"{alias.Value} = " : item.Attribute("Static") != null ? "static " : "") + item.Attribute("Include")!.Value);
        if (settings.Descendants("ImplicitUsings").LastOrDefault()?.Value is "enable" or "true")
        {
            var isWeb = settings.Elements().Attributes("Sdk").Any(sdk => sdk.Value.EndsWith(".Web"));
            usings = [.. usings, .. ImplicitUsings, .. isWeb ? ImplicitWebUsings : []];
        }
        return string.Concat(usings.Select(name => $"global using {name};\n"))
            + string.Concat(projects.Select(friend => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{AssemblyName(friend)}\")]\n"));
    }

    XElement Settings(string project)
    {
        var shared = tracked.Where(file => Path.GetFileName(file) == "Directory.Build.props" && project.StartsWith(Folder(file)));
        return new XElement("All", shared.OrderBy(file => file.Length).Append(project).Select(file => XElement.Load(Path.Combine(root, file))));
    }

    IEnumerable<string> Referenced(string project) => Settings(project).Descendants()
        .Where(item => item.Name.LocalName == "ProjectReference").Attributes("Include")
        .Select(include => Path.GetRelativePath(root, Path.Combine(root, Folder(project), include.Value.Replace('\\', '/'))).Replace('\\', '/'))
        .Where(projects.Contains)
        .SelectMany(other => Referenced(other).Append(other));

    string? OwnerFolder(string file) => projects.Select(Folder).Where(file.StartsWith).MaxBy(folder => folder.Length);

    string AssemblyName(string project) => $"Project{Array.IndexOf(projects, project)}";

    static string Folder(string file) => file[..(file.LastIndexOf('/') + 1)];
}
