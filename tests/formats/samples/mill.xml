<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE dalidoc SYSTEM "dtd/mas_xml_DALI.dtd">
<dalidoc>
<header><fileDesc><titleStmt><title>The mill</title></titleStmt></fileDesc></header>
<body><section>
<p id="p1">
<s id="s1"><W id="w0">Zoë</W><W id="w1">owned</W><W id="w2">a</W><W id="w3">mill</W><W id="w4">.</W></s>
<nh head="w0..w0"><am id="am1" span="w0..w0"/></nh>
<nh head="w3..w3"><am id="am2" span="w2..w3"/><am id="am9" span="w2..w4"/></nh>
</p>
<p id="p2">
<s id="s2"><W id="w5">She</W><W id="w6">oiled</W><W id="w7">the</W><W id="w8">wheel</W><W id="w9">.</W></s>
<nh head="w5..w5"><am id="am3" span="w5..w5"/></nh>
<nh head="w8..w8"><am id="am4" span="w7..w8"/></nh>
<PDante id="am1"><interpretation><anchor type="DN" mode="a" agree="y"/></interpretation>
<chains><chain chainID="g1" type="gold"/></chains></PDante>
<PDante id="am9" visibility="hidden"><interpretation/></PDante>
<PDante id="am3"><interpretation>
<anchor type="DO" ante="ne1" mode="a" agree="y"/>
<anchor type="DO" ante="ne1" mode="a" agree="y"/>
<anchor type="DO" ante="ne1" mode="v" agree="y"/>
<anchor type="DO" ante="ne1" mode="v" agree="n"/>
<anchor type="DO" ante="ne1" mode="e" favoured="y"/>
<anchor type="PR" ante="ne1" mode="a" agree="y"/>
<anchor type="PR" ante="ne1" mode="v" agree="n"/>
<anchor type="DO" ante="ne9" mode="a" agree="y"/>
</interpretation><chains><chain chainID="g1" type="gold"/></chains></PDante>
<PDante id="am4"><interpretation>
<anchor type="DN" mode="a" agree="y"/>
<anchor type="DO" ante="ne2" ann="2" agr="1" disagr="2"/>
<anchor type="DO" ante="ne1 ne3" ann="1" agr="2" disagr="7"/>
</interpretation></PDante>
</p>
</section></body>
</dalidoc>
