// Prints the methods and calls of the files on stdin, as the SDK's own compiler resolves them in one compilation.
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

const string Usings = "global using System; global using System.Collections.Generic; global using System.Linq; global using System.Threading.Tasks;";
SyntaxTree[] trees = [.. Console.In.ReadToEnd().Split('\n').Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: path))];
IEnumerable<MetadataReference> libraries = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!)
    .Split(Path.PathSeparator)
    .Select(path => MetadataReference.CreateFromFile(path));
CSharpCompilation compilation = CSharpCompilation.Create("all", [.. trees, CSharpSyntaxTree.ParseText(Usings)], libraries);

List<object> functions = [];
List<object> calls = [];
foreach (SyntaxTree tree in trees)
{
    SemanticModel model = compilation.GetSemanticModel(tree);
    foreach (SyntaxNode node in tree.GetRoot().DescendantNodes())
    {
        if (node is MethodDeclarationSyntax declaration && model.GetDeclaredSymbol(declaration) is { } method)
        {
            string[] supertypes = [.. Supertypes(method.ContainingType).Select(PlaceOf)];
            functions.Add(new { name = declaration.Identifier.Text, place = PlaceOf(method), bases = Bases(method).Select(PlaceOf), supertypes });
        }

        if (node is not InvocationExpressionSyntax call || model.GetSymbolInfo(call).Symbol is not IMethodSymbol target) continue;
        SimpleNameSyntax? name = call.Expression.DescendantNodesAndSelf(inner => inner is not TypeArgumentListSyntax).OfType<SimpleNameSyntax>().LastOrDefault();
        if (name?.Identifier.Text != target.Name) continue;
        ExpressionSyntax? receiver = (call.Expression as MemberAccessExpressionSyntax)?.Expression;
        ITypeSymbol? type = receiver is null ? target.ReceiverType : receiver is BaseExpressionSyntax ? null : model.GetTypeInfo(receiver).Type;
        string[] receivers = type is null ? [] : [PlaceOf(type)];
        calls.Add(new { name = target.Name, place = LineOf(name.GetLocation()), targets = new[] { PlaceOf(target) }, receivers });
    }
}

Console.Write(JsonSerializer.Serialize(new { functions, calls }));

static string LineOf(Location location) => $"{location.SourceTree!.FilePath}:{location.GetLineSpan().StartLinePosition.Line + 1}";

static string PlaceOf(ISymbol symbol) => symbol.Locations.FirstOrDefault() is { IsInSource: true } location ? LineOf(location) : "outside";

static IEnumerable<INamedTypeSymbol> Supertypes(INamedTypeSymbol type) =>
    type.BaseType is null ? type.AllInterfaces : [type.BaseType, .. type.AllInterfaces, .. Supertypes(type.BaseType)];

static IEnumerable<ISymbol> Bases(IMethodSymbol method) =>
    method.ContainingType.AllInterfaces
        .SelectMany(contract => contract.GetMembers(method.Name))
        .Where(member => SymbolEqualityComparer.Default.Equals(method.ContainingType.FindImplementationForInterfaceMember(member), method))
        .Concat(method.OverriddenMethod is { } overridden ? [overridden, .. Bases(overridden)] : []);
