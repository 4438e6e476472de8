// The flow-fact language: what follows `@WCA` in a comment, and a line of a flow-fact file.
// The lexer gets one character for each byte, so that the encoding does not matter.
grammar FlowFact;

annotation: facts remark? EOF;
fileLine: (place ':' facts)? EOF;

place: member Descriptor? ('line' lineNumber=Number | 'loop' loopNumber=Number)?;
member: word (('.' | '/' | '#') (word | Initialiser))*;

facts: fact (';' fact)* ';'?;
fact
  : (Number '<=')? kind='loop' limit scope?
  | 'loop' kind='time' relation duration
  | 'loop' kind='cycles' limit
  | kind='count' limit scope?
  | kind='never'
  | kind='exclusive' name
  | kind='recursion' limit
  | kind='cost' limit 'cycles'?
  | kind=('argument' | 'field') name 'in' expression '..' expression
  | kind='read' length='length'? 'in' expression '..' expression
  | kind='receiver' 'in' name (',' name)*
  ;

limit: relation expression;
relation: '<=' | '<' | '=' | '==';
duration: (expression '*')? (Duration | Decimal unit=word) | expression unit=word?;
scope: 'outer' ('(' Number ')')? | perCall='method' ('(' String ')')?;

// Words with no digit or operator among them cannot be the rest of a formula.
remark: (Name | 'time' | ',' | '-') (word | ',' | '.')*;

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
  | 'method' | 'never' | 'outer' | 'read' | 'receiver' | 'recursion' | 'time'
  ;

Duration: [0-9] [0-9_]* ('.' [0-9]+)? (('n' | 'u' | 'm' | Micro)? 's' | 'cycles' | 'bits');
Decimal: [0-9] [0-9_]* '.' [0-9]+;
// Letters are part of a number, so that `5k` is refused and not read as 5.
Number: [0-9] (Letter | [0-9])*;
Name: Letter (Letter | [0-9])*;
Initialiser: '<init>' | '<clinit>';
Descriptor: '(' FieldType* ')' (FieldType | 'V');
String: '"' ~'"'* '"';
Comment: ('//' ~'\n'* | '/*' .*? '*/') -> skip;
Space: [ \t\f\r]+ -> skip;

fragment Micro: '\u00C2'? '\u00B5' | '\u00CE\u00BC';
fragment Letter: [A-Za-z_$\u0080-\u00FF];
fragment FieldType: '['* ([BCDFIJSZ] | 'L' (Letter | [0-9/])+ ';');
