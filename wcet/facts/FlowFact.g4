// The flow-fact language: what follows `@WCA` in a comment, and a line of a flow-fact file.
grammar FlowFact;

annotation: facts remark? EOF;
fileLine: (place ':' facts)? EOF;

place: member Descriptor? ('line' lineNumber=Number | 'loop' loopNumber=Number)?;
member: word (('.' | '/' | '#') (word | Initialiser))*;

facts: fact (';' fact)* ';'?;
fact
  : (Number '<=')? kind='loop' limit scope?
  | kind='count' limit scope?
  | kind='never'
  | kind='exclusive' name
  | kind='recursion' limit
  | kind='cost' limit 'cycles'?
  | kind=('argument' | 'field') name 'in' expression '..' expression
  | kind='read' length='length'? 'in' expression '..' expression
  ;

limit: relation=('<=' | '<' | '=' | '==') expression;
scope: 'outer' ('(' Number ')')? | perCall='method' ('(' String ')')?;

// Words with no digit or operator among them cannot be the rest of a formula.
remark: (Name | ',' | '-') (word | ',' | '.')*;

expression
  : function=Name '(' expression (',' expression)* ')'
  | '(' expression ')'
  | sign=('-' | '+') expression
  | expression operation=('*' | '/') expression
  | expression operation=('+' | '-') expression
  | Number
  | name
  ;

name: word ('.' word)*;
word
  : Name | 'argument' | 'cost' | 'count' | 'cycles' | 'exclusive' | 'field' | 'in' | 'length' | 'line' | 'loop'
  | 'method' | 'never' | 'outer' | 'read' | 'recursion'
  ;

// Letters are part of a number, so that `5k` is refused and not read as 5.
Number: [0-9] [0-9A-Za-z_]*;
Name: Letter (Letter | [0-9])*;
Initialiser: '<init>' | '<clinit>';
Descriptor: '(' FieldType* ')' (FieldType | 'V');
String: '"' ~'"'* '"';
Comment: ('//' ~'\n'* | '/*' .*? '*/') -> skip;
Space: [ \t\f\r\u00A0]+ -> skip;

fragment Letter: [A-Za-z_$\u00AA-\u00D6\u00D8-\u1FFF\u3040-\uD7FF];
fragment FieldType: '['* ([BCDFIJSZ] | 'L' (Letter | [0-9/])+ ';');
