import { join, relative } from 'node:path'
import ts from 'typescript'
import { oracleOf, OUTSIDE, type Oracle, type OracleCall, type OracleFunction } from './oracle.js'

/** By the compiler, with the options of one `tsconfig.json` and all of the given files. */
export function typescriptOracle(root: string, paths: readonly string[], config: string): Oracle {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (): undefined => undefined }
  const { options } = ts.getParsedCommandLineOfConfigFile(join(root, config), { noEmit: true }, host)!
  const own = new Set(paths.filter((path) => /\.tsx?$/.test(path)).map((path) => join(root, path)))
  const program = ts.createProgram([...own], options)
  const checker = program.getTypeChecker()
  const placeOf = (node: ts.Node): string => {
    const file = node.getSourceFile()
    const { line } = file.getLineAndCharacterOfPosition(
      (ts.getNameOfDeclaration(node as ts.Declaration) ?? node).getStart(),
    )
    return own.has(file.fileName) ? `${relative(root, file.fileName)}:${line + 1}` : OUTSIDE
  }
  const placesOf = (symbol: ts.Symbol | undefined): string[] => symbol?.declarations?.map(placeOf) ?? []
  const partsOf = (type: ts.Type): ts.Type[] =>
    type.isUnionOrIntersection() ? type.types.flatMap(partsOf) : [checker.getApparentType(type)]
  const supertypesOf = (owner: ts.Node): ts.Type[] => {
    const expected = ts.isObjectLiteralExpression(owner) ? checker.getContextualType(owner) : undefined
    const written = ((owner as ts.ClassDeclaration).heritageClauses ?? []).flatMap(({ types }) =>
      types.map((type) => checker.getTypeAtLocation(type)),
    )
    const direct = [...written, ...(expected ? [expected] : [])].flatMap(partsOf)
    const declarations = direct
      .flatMap((type) => type.getSymbol()?.declarations ?? [])
      .filter((one) => ts.isClassLike(one) || ts.isInterfaceDeclaration(one))
    return [...direct, ...declarations.filter((one) => one !== owner).flatMap(supertypesOf)]
  }

  const functions: OracleFunction[] = []
  const calls: OracleCall[] = []
  const addCall = (node: ts.CallExpression | ts.JsxOpeningLikeElement, callee: ts.Node): void => {
    const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee
    const written = ts.isMemberName(name) ? checker.getSymbolAtLocation(name) : undefined
    if (!written) return
    const symbol = written.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(written) : written
    // A variable that holds a function leads to it by its signature.
    const signature = checker.getResolvedSignature(node)?.declaration
    const holder =
      signature && (ts.isArrowFunction(signature) || ts.isFunctionExpression(signature)) ? signature.parent : signature
    const isStatic = !ts.isPropertyAccessExpression(callee) || callee.expression.kind === ts.SyntaxKind.SuperKeyword
    const receivers = isStatic
      ? []
      : partsOf(checker.getTypeAtLocation(callee.expression)).flatMap((type) => placesOf(type.getSymbol()))
    const isTyped = signature !== undefined || !(symbol.flags & ts.SymbolFlags.Variable)
    const call = {
      place: placeOf(name),
      targets: placesOf(symbol),
      receivers,
      aliased: holder ? [placeOf(holder)] : [],
    }
    if (call.targets.length > 0 && isTyped)
      for (const word of new Set([
        symbol.name,
        name.getText(),
        ts.getNameOfDeclaration(symbol.declarations![0])?.getText() ?? symbol.name,
      ]))
        calls.push({ ...call, name: word })
  }
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node)) addCall(node, node.expression)
    if (ts.isJsxOpeningLikeElement(node)) addCall(node, node.tagName)
    const value =
      ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)
        ? node.initializer
        : undefined
    const isFunction =
      ts.isFunctionDeclaration(node) ||
      ts.isMethodDeclaration(node) ||
      ts.isMethodSignature(node) ||
      (value && ts.isFunctionLike(value))
    const name = isFunction ? ts.getNameOfDeclaration(node as ts.Declaration) : undefined
    if (name && ts.isMemberName(name)) {
      const supertypes = supertypesOf(node.parent)
      functions.push({
        name: name.text,
        place: placeOf(node),
        bases: supertypes.flatMap((type) => placesOf(type.getProperty(name.text))),
        supertypes: supertypes.flatMap((type) => placesOf(type.getSymbol())),
      })
    }
    ts.forEachChild(node, visit)
  }
  for (const file of program.getSourceFiles()) if (own.has(file.fileName)) visit(file)
  return oracleOf({ functions, calls })
}
