// What a target description says about cycles, such as `73+r+[r-3]+[b-37]` or `28|22|7`.
grammar CostFormula;

// The alternatives are the paths that an instruction can take, depending on its data.
formula : sum ('|' sum)* EOF;

sum : product (operators += ('+' | '-') product)*;

product : atom ('*' atom)*;

// Square brackets keep a value from falling below zero.
atom : NUMBER | NAME | '(' sum ')' | clamp = '[' sum ']';

NUMBER : [0-9]+;
NAME : [a-zA-Z_] [a-zA-Z0-9_]*;
SPACE : [ \t\r\n]+ -> skip;
