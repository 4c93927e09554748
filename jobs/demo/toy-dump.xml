<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ja">
  <siteinfo>
    <sitename>wikianchor toy</sitename>
    <dbname>toywiki</dbname>
    <base>https://ja.wikipedia.org/wiki/%E3%83%A1%E3%82%A4%E3%83%B3%E3%83%9A%E3%83%BC%E3%82%B8</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">メディア</namespace>
      <namespace key="-1" case="first-letter">特別</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">ノート</namespace>
      <namespace key="2" case="first-letter">利用者</namespace>
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">ファイル</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="100" case="first-letter">Portal</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>鉄道</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="422" xml:space="preserve">'''鉄道'''（てつどう）は、[[線路]]の上に[[列車]]を走らせて人や物を運ぶ交通機関である。[[日本]]では[[1872年]]に新橋と横浜の間で開業した。

== 種類 ==
* [[新幹線]] - 都市の間を高速で結ぶ。
* [[在来線]] - 地域の輸送を担う。
* [[地下鉄]] - [[東京]]や[[大阪]]などの都市で[[鉄道駅|駅]]を細かく結ぶ。

[[Category:鉄道]]</text>
      <sha1>k0i517nmxmahqditueay11ob2mul040</sha1>
    </revision>
  </page>
  <page>
    <title>新幹線</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="580" xml:space="preserve">{{Infobox 鉄道
|名称 = 新幹線
|開業 = [[1964年]]
}}
'''新幹線'''（しんかんせん）は、[[日本]]の高速[[鉄道]]である。[[1964年]]に[[東海道新幹線]]が[[東京駅]]と[[新大阪駅]]の間で開業した。[[在来線]]より幅の広い[[線路]]を使い、[[列車]]は主な都市の駅に停車する。&lt;ref&gt;この記事は見本である。&lt;/ref&gt;

== 路線 ==
[[山陽新幹線]]、[[東北新幹線]]、[[北海道新幹線]]などがある。最も速い列車は[[はやぶさ (列車)|はやぶさ]]である。

[[Category:鉄道]]</text>
      <sha1>ju1c1srhr6bhuableah4kjsehjf7hvj</sha1>
    </revision>
  </page>
  <page>
    <title>東海道新幹線</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="365" xml:space="preserve">'''東海道新幹線'''は、[[東京駅]]と[[新大阪駅]]を結ぶ[[JR東海]]の[[鉄道]]路線である。[[1964年]]に日本で最初の[[新幹線]]として開業した。列車は[[名古屋]]と[[京都]]の駅に停車し、車窓から[[富士山]]が見える。最も速い列車は[[のぞみ (列車)|のぞみ]]である。

[[Category:鉄道]]</text>
      <sha1>1807sddhicfb0akcwmvkvcrx33jeqkr</sha1>
    </revision>
  </page>
  <page>
    <title>山陽新幹線</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="318" xml:space="preserve">'''山陽新幹線'''は、[[新大阪駅]]と博多駅を結ぶ[[鉄道]]路線である。[[東海道新幹線]]と直通する[[列車]]が多く、[[のぞみ (列車)|のぞみ]]は[[東京]]から福岡までを約5時間で走る。日本の[[新幹線]]の中でもトンネルが多い。

[[Category:鉄道]]</text>
      <sha1>ff472q7p4pd8u0qcxcut6dt79uh39rz</sha1>
    </revision>
  </page>
  <page>
    <title>東北新幹線</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="320" xml:space="preserve">'''東北新幹線'''は、[[東京駅]]と新青森駅を結ぶ[[JR東日本]]の[[鉄道]]路線である。[[日本]]で最も長い[[新幹線]]で、途中に[[仙台]]や盛岡の駅がある。[[はやぶさ (列車)|はやぶさ]]の一部の列車は[[北海道新幹線]]に直通する。

[[Category:鉄道]]</text>
      <sha1>fjxnryno8oxtn428sgcupr2r7x18fx1</sha1>
    </revision>
  </page>
  <page>
    <title>北海道新幹線</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="401" xml:space="preserve">'''北海道新幹線'''は、本州と[[北海道]]を結ぶ[[新幹線]]の路線である。2016年に開業した。[[青函トンネル]]では[[在来線]]の貨物[[列車]]と[[線路]]を共用する。[[東北新幹線]]から[[はやぶさ (列車)|はやぶさ]]が直通し、[[東京]]と函館の間を鉄道で移動できる。終点の駅は北斗市にある。

[[Category:鉄道]]</text>
      <sha1>3vfumfmrsl4oygjmk3myho3i9hw2tbp</sha1>
    </revision>
  </page>
  <page>
    <title>北陸新幹線</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="368" xml:space="preserve">'''北陸新幹線'''は、高崎から長野、金沢を経て敦賀に至る[[新幹線]]の路線である。[[JR東日本]]などの[[鉄道]]会社が運行し、多くの列車は[[東京駅]]から発車する。雪の多い地域を通るため、[[線路]]や駅には雪への備えがある。[[大阪]]まで延ばす計画がある。

[[Category:鉄道]]</text>
      <sha1>0b8oswghzh4s5esymh6p4pn81ptbtml</sha1>
    </revision>
  </page>
  <page>
    <title>九州新幹線</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="342" xml:space="preserve">'''九州新幹線'''は、博多駅と鹿児島中央駅を結ぶ[[鉄道]]路線である。2011年に全線が開業した。[[山陽新幹線]]に直通する列車は[[新大阪駅]]まで走る。並行する[[在来線]]の一部は別の会社に移された。日本で最も南を走る[[新幹線]]である。

[[Category:鉄道]]</text>
      <sha1>2rwczzsd35zzd3j4oo4k6bmrl26i4d5</sha1>
    </revision>
  </page>
  <page>
    <title>在来線</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="287" xml:space="preserve">'''在来線'''は、[[日本]]の[[鉄道]]のうち[[新幹線]]でない路線をいう。[[線路]]の幅は多くが1067ミリメートルである。[[東京]]や[[大阪]]では通勤の[[電車]]が走り、地方では短い列車が小さな駅を結ぶ。

[[Category:鉄道]]</text>
      <sha1>ggqjxwzbr3peor4p8qbyd08j3ahqe7y</sha1>
    </revision>
  </page>
  <page>
    <title>地下鉄</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="327" xml:space="preserve">'''地下鉄'''は、主に都市の地下を走る[[鉄道]]である。日本では1927年に[[東京]]の浅草と上野の間で開業した。[[大阪]]、[[名古屋]]、[[京都]]、[[仙台]]にも路線があり、[[新幹線]]の駅と市街地を[[電車]]で結ぶ。列車の本数が多い。

[[Category:鉄道]]</text>
      <sha1>fc0y5h0p9hy3eb1zlq959995nt6wugs</sha1>
    </revision>
  </page>
  <page>
    <title>電車</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="318" xml:space="preserve">'''電車'''は、電気で走る[[鉄道]]の車両である。[[線路]]の上の架線などから電気を取り入れる。[[日本]]では[[新幹線]]も[[地下鉄]]も電車で、旅客[[列車]]の多くを占める。加速が良いため、駅の間が短い都市の路線に向く。

[[Category:鉄道]]</text>
      <sha1>d0uqt7podf80qo560efhpafx805tm6k</sha1>
    </revision>
  </page>
  <page>
    <title>列車</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="366" xml:space="preserve">'''列車'''は、[[鉄道]]の[[線路]]を走るために組まれた車両の集まりである。[[新幹線]]や[[在来線]]の特急には[[のぞみ (列車)|のぞみ]]、[[はやぶさ (列車)|はやぶさ]]のような名前が付く。各駅に停車するものを普通列車という。日本では多くが[[電車]]である。

[[Category:鉄道]]</text>
      <sha1>paxo3nt3mqo1dvauo4dan46c5wurevw</sha1>
    </revision>
  </page>
  <page>
    <title>線路</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="309" xml:space="preserve">'''線路'''は、[[列車]]が走るための通路である。二本のレールを枕木で支える。日本の[[鉄道]]では、[[新幹線]]と[[在来線]]でレールの間隔が異なる。[[鉄道駅|駅]]の近くでは線路が分かれ、点検は主に夜に行われる。

[[Category:鉄道]]</text>
      <sha1>3hqyocgahqadyma464hsc7kknrnn1lm</sha1>
    </revision>
  </page>
  <page>
    <title>鉄道駅</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="335" xml:space="preserve">'''鉄道駅'''は、[[列車]]が止まり、人が乗り降りする[[鉄道]]の施設である。単に'''駅'''ともいう。[[東京駅]]や[[新大阪駅]]のような大きな駅では、[[新幹線]]、[[在来線]]、[[地下鉄]]を乗り換えられる。日本では[[駅弁]]を売る駅も多い。

[[Category:鉄道]]</text>
      <sha1>7sytlkodruiiqtx3fvq2qn3uhoyragp</sha1>
    </revision>
  </page>
  <page>
    <title>東京駅</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="408" xml:space="preserve">[[ファイル:Station.jpg|thumb|赤れんがの駅舎]]
'''東京駅'''は、[[東京]]の千代田区にある[[JR東日本]]と[[JR東海]]の[[鉄道駅|駅]]である。1914年に開業した。[[東海道新幹線]]と[[東北新幹線]]の起点で、[[山手線]]や[[地下鉄]]の列車も発着する。日本の[[鉄道]]の中心とされ、新幹線の利用者が多い。

[[Category:鉄道]]</text>
      <sha1>0ds2veg03i2dhz1j6nu455x8j925jzq</sha1>
    </revision>
  </page>
  <page>
    <title>新大阪駅</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="342" xml:space="preserve">'''新大阪駅'''は、[[大阪]]の淀川区にある[[鉄道駅|駅]]である。[[1964年]]に[[東海道新幹線]]とともに開業した。[[山陽新幹線]]の起点でもあり、新幹線の列車から[[在来線]]や[[地下鉄]]に乗り換える人が多い。[[JR東海]]などの鉄道会社が使う。

[[Category:鉄道]]</text>
      <sha1>7ui4g0cimf0n4j58lbylhgykak32gef</sha1>
    </revision>
  </page>
  <page>
    <title>山手線</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="311" xml:space="preserve">'''山手線'''は、[[東京]]の都心を一周する[[JR東日本]]の[[鉄道]]路線である。30の[[鉄道駅|駅]]があり、[[電車]]は約1時間で一周する。[[東京駅]]、品川駅、上野駅で[[新幹線]]の列車に、多くの駅で[[地下鉄]]に接続する。

[[Category:鉄道]]</text>
      <sha1>nh1u6mbeajdey8t5y0txuq0mm8wihdt</sha1>
    </revision>
  </page>
  <page>
    <title>東日本旅客鉄道</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="352" xml:space="preserve">'''東日本旅客鉄道'''は、関東や東北を中心に路線を持つ[[日本]]の[[鉄道]]会社である。通称は'''JR東日本'''。1987年に発足した。[[東北新幹線]]などの[[新幹線]]と、[[山手線]]などの[[在来線]]で列車を運行する。本社は[[東京]]の新宿駅の近くにある。

[[Category:鉄道]]</text>
      <sha1>cg45lfhiu4wgzivzafhsyi6xinln7fe</sha1>
    </revision>
  </page>
  <page>
    <title>東海旅客鉄道</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="360" xml:space="preserve">'''東海旅客鉄道'''は、[[名古屋]]に本社を置く日本の[[鉄道]]会社である。通称は'''JR東海'''。[[東海道新幹線]]で[[のぞみ (列車)|のぞみ]]などの列車を運行し、収入の多くを[[新幹線]]から得る。[[東京]]の品川駅を起点とするリニアの路線を建設している。

[[Category:鉄道]]</text>
      <sha1>por1vaqjit35q9b1afggrqtksk92yjv</sha1>
    </revision>
  </page>
  <page>
    <title>はやぶさ (列車)</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="349" xml:space="preserve">'''はやぶさ'''は、[[東北新幹線]]と[[北海道新幹線]]を走る[[列車]]の名前である。[[JR東日本]]などの鉄道会社が運行し、[[東京駅]]から[[仙台]]や盛岡の駅を経て[[北海道]]へ向かう。最高速度は時速320キロメートルで、日本の[[新幹線]]で最も速い。

[[Category:鉄道]]</text>
      <sha1>b021u85k4lfjyk16j810g2o5bk8j8ne</sha1>
    </revision>
  </page>
  <page>
    <title>のぞみ (列車)</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>1021</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="342" xml:space="preserve">'''のぞみ'''は、[[東海道新幹線]]と[[山陽新幹線]]を走る[[列車]]の名前である。1992年に[[JR東海]]が運行を始めた。[[東京駅]]と[[新大阪駅]]の間では[[名古屋]]や[[京都]]などの駅だけに停車する。日本の鉄道を代表する[[新幹線]]の列車である。

[[Category:鉄道]]</text>
      <sha1>0qg4t7sifx185u1lqvwacp9ep2s1xjq</sha1>
    </revision>
  </page>
  <page>
    <title>青函トンネル</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="399" xml:space="preserve">'''青函トンネル'''は、津軽海峡の下で本州と[[北海道]]を結ぶ[[鉄道]]のトンネルである。1988年に[[在来線]]として開業した。現在は[[北海道新幹線]]の[[はやぶさ (列車)|はやぶさ]]と貨物列車が通る。[[新幹線]]のために[[線路]]には三本目のレールがあり、かつては海底に駅があった。

[[Category:鉄道]]</text>
      <sha1>65d13ubz9vh19tdi7w700g0gcnke550</sha1>
    </revision>
  </page>
  <page>
    <title>太陽系</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="462" xml:space="preserve">'''太陽系'''は、[[太陽]]と、その[[重力]]によって周りを回る天体の集まりである。

== 天体 ==
[[惑星]]は[[水星]]、[[金星]]、[[地球]]、[[火星]]、[[木星]]、[[土星]]、[[天王星]]、[[海王星]]の八つである。ほかに[[衛星]]、[[小惑星]]、[[彗星]]があり、多くの[[探査機]]が観測してきた。
{| class="wikitable"
! 惑星 !! 衛星の数
|-
| 地球 || 1
|}

[[Category:天文学]]</text>
      <sha1>d6dv9o85mac9borwczsehxy15ytg15z</sha1>
    </revision>
  </page>
  <page>
    <title>太陽</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="341" xml:space="preserve">'''太陽'''（たいよう）は、[[太陽系]]の中心にある恒星である。主に水素からなり、その[[重力]]が[[惑星]]や[[彗星]]の[[軌道]]を決める。光は約8分で[[地球]]に届く。最も近い恒星として、[[望遠鏡]]や探査機による観測が続く天体である。

[[Category:天文学]]</text>
      <sha1>1mz6sh0zmmxzp3ax5bwyrbjqk0dphsu</sha1>
    </revision>
  </page>
  <page>
    <title>惑星</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="414" xml:space="preserve">'''惑星'''（わくせい、{{lang|en|planet}}）は、恒星の周りを回る大きな天体である。[[太陽系]]では[[地球]]や[[火星]]のように岩石からなるものと、[[木星]]や[[土星]]のようにガスからなるものが[[太陽]]を回る。多くは[[衛星]]と[[大気]]を持つ。[[望遠鏡]]の観測で太陽系の外にも見つかっている。

[[Category:天文学]]</text>
      <sha1>lwc5fuznuoq7pnfuy6dj0h5p7wqw2r4</sha1>
    </revision>
  </page>
  <page>
    <title>水星</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="300" xml:space="preserve">'''水星'''は、[[太陽系]]で最も[[太陽]]に近い[[惑星]]である。[[軌道]]を約88日で一周する。[[大気]]がほとんどなく、表面は[[月]]に似ている。地球からの観測は難しく、この天体を訪れた[[探査機]]も少ない。

[[Category:天文学]]</text>
      <sha1>ehae38nvhm723jfh0o2zxa0sh506qmn</sha1>
    </revision>
  </page>
  <page>
    <title>金星</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="381" xml:space="preserve">'''金星'''は、[[太陽]]から二番目の[[惑星]]である。大きさは[[地球]]に近いが、二酸化炭素の厚い[[大気]]のため、表面は[[太陽系]]の惑星で最も熱い。日本の[[宇宙航空研究開発機構|JAXA]]は[[探査機]]あかつきで雲を観測した。明け方や夕方に明るく見える天体である。

[[Category:天文学]]</text>
      <sha1>og4jjfajthjx7snq1f53ureqlffuhl6</sha1>
    </revision>
  </page>
  <page>
    <title>地球</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="364" xml:space="preserve">'''地球'''は、[[太陽]]から三番目の[[惑星]]で、生命が知られる唯一の天体である。表面の約7割は水に覆われ、窒素と酸素の[[大気]]がある。[[衛星]]は[[月]]だけである。[[太陽系]]とともに約46億年前に生まれた。現在は[[人工衛星]]が気象を観測している。

[[Category:天文学]]</text>
      <sha1>m3wjjti2r0fmdk0qvacfz2a88ms36f9</sha1>
    </revision>
  </page>
  <page>
    <title>月</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="396" xml:space="preserve">'''月'''は、[[地球]]のただ一つの[[衛星]]である。[[太陽]]の光を反射して輝き、その[[重力]]は潮の満ち引きを起こす。1969年に[[アメリカ航空宇宙局|NASA]]の宇宙船が人を乗せて着陸した。[[JAXA]]の[[探査機]]かぐやも[[軌道]]から観測した。惑星の大きさに比べて大きな天体である。

[[Category:天文学]]</text>
      <sha1>00pd5qbsfwcb2n6zsnpsw4101iag7ca</sha1>
    </revision>
  </page>
  <page>
    <title>火星</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="314" xml:space="preserve">'''火星'''は、[[太陽系]]で[[地球]]のすぐ外側を回る[[惑星]]である。薄い[[大気]]と二つの[[衛星]]を持ち、太陽を約687日で一周する。[[NASA]]の[[探査機]]の観測により、この天体にかつて水が流れていたことが分かった。

[[Category:天文学]]</text>
      <sha1>cn9f8omzigzlzeq6hpa6eiy21lgm42h</sha1>
    </revision>
  </page>
  <page>
    <title>木星</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="345" xml:space="preserve">'''木星'''は、[[太陽系]]で最も大きな[[惑星]]である。[[太陽]]と同じく主に水素からなり、質量は[[地球]]の約318倍ある。四つの大きな[[衛星]]は小さな[[望遠鏡]]でも観測できる。強い[[重力]]は[[小惑星]]や[[彗星]]などの天体の軌道を変える。

[[Category:天文学]]</text>
      <sha1>ji8oy0ahhznzxp0v2kjeak5nigm2opv</sha1>
    </revision>
  </page>
  <page>
    <title>土星</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="315" xml:space="preserve">'''土星'''は、[[太陽]]から六番目の[[惑星]]で、[[木星]]に次いで大きい。氷の粒でできた環は地球から[[望遠鏡]]で見える。[[衛星]]のタイタンは厚い[[大気]]を持つ天体で、[[NASA]]などの[[探査機]]カッシーニが観測した。

[[Category:天文学]]</text>
      <sha1>hb2wrve1pysj7njjpz02nz6fx9tlfbw</sha1>
    </revision>
  </page>
  <page>
    <title>天王星</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="354" xml:space="preserve">'''天王星'''は、[[太陽系]]で[[土星]]の外側を回る[[惑星]]である。1781年に[[望遠鏡]]による観測で発見された。自転軸が横倒しのまま[[太陽]]を約84年で一周する。直径は地球の約4倍で、この天体に近づいた[[探査機]]は[[ボイジャー]]2号だけである。

[[Category:天文学]]</text>
      <sha1>b9u5kgow4xmxvfgg3408yql4h4mwerq</sha1>
    </revision>
  </page>
  <page>
    <title>海王星</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="358" xml:space="preserve">'''海王星'''は、[[太陽]]から最も遠い[[惑星]]である。[[天王星]]の[[軌道]]のずれから位置が予測され、1846年に観測された。[[大気]]には[[太陽系]]で最も強い風が吹く。地球から肉眼では見えない天体で、[[ボイジャー]]2号が[[衛星]]とともに撮影した。

[[Category:天文学]]</text>
      <sha1>bqjf4ran1ff3emulx0wkh3pl02iga1z</sha1>
    </revision>
  </page>
  <page>
    <title>衛星</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="351" xml:space="preserve">'''衛星'''は、[[惑星]]などの周りを回る天体である。[[地球]]には[[月]]があり、[[木星]]と[[土星]]には数多くの衛星が観測されている。[[太陽系]]の惑星のうち、太陽に近い[[水星]]と[[金星]]には衛星がない。人が作ったものは[[人工衛星]]という。

[[Category:天文学]]</text>
      <sha1>60w7dy3z3cpchiaqdcqrlu06lyk8h7n</sha1>
    </revision>
  </page>
  <page>
    <title>小惑星</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="373" xml:space="preserve">'''小惑星'''は、[[太陽]]を回る小さな岩石の天体である。多くは[[火星]]と[[木星]]の[[軌道]]の間にある。[[惑星]]になれなかった材料で、[[太陽系]]の初期の姿を残す。[[探査機]]の[[はやぶさ (探査機)|はやぶさ]]は[[イトカワ]]を観測し、試料を地球に持ち帰った。

[[Category:天文学]]</text>
      <sha1>m9ebi03rvd4atppktukaklpfrk3hke2</sha1>
    </revision>
  </page>
  <page>
    <title>彗星</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>1037</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="387" xml:space="preserve">{{読み仮名|'''彗星'''|すいせい}}は、氷とちりでできた[[太陽系]]の小さな天体である。細長い[[軌道]]を回り、[[太陽]]に近づくと尾を引く。[[小惑星]]との区別が難しいものもある。残したちりが[[地球]]の[[大気]]に入ると流星として観測される。惑星に衝突した例もある。

[[Category:天文学]]</text>
      <sha1>q6fypf6doz83ilmmvqzps0isfoyw6pr</sha1>
    </revision>
  </page>
  <page>
    <title>イトカワ</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="356" xml:space="preserve">'''イトカワ'''は、[[地球]]に近づく[[軌道]]で[[太陽]]を回る[[小惑星]]である。長さは約500メートルで、[[重力]]はとても弱い。2005年に[[JAXA]]の[[探査機]]である[[はやぶさ (探査機)|はやぶさ]]が到着し、岩が集まってできた天体であることを観測した。

[[Category:天文学]]</text>
      <sha1>msb2fld80f6zcnu5aq008obeinz5yxn</sha1>
    </revision>
  </page>
  <page>
    <title>リュウグウ</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="376" xml:space="preserve">'''リュウグウ'''は、[[地球]]と[[火星]]の近くで太陽を回る[[小惑星]]である。[[はやぶさ (探査機)|はやぶさ]]の後継の[[探査機]]が観測し、2020年に試料を届けた。[[JAXA]]などの分析で水や有機物が見つかり、[[太陽系]]と惑星の歴史を知る手がかりとなる天体である。

[[Category:天文学]]</text>
      <sha1>7vzuo0l1cz0fkgfcmokcwykaiqm95dh</sha1>
    </revision>
  </page>
  <page>
    <title>はやぶさ (探査機)</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="376" xml:space="preserve">'''はやぶさ'''は、2003年に[[ロケット]]で打ち上げられた[[日本]]の[[探査機]]である。[[太陽]]を回る[[軌道]]を飛んで[[小惑星]]の[[イトカワ]]を観測し、2010年に[[地球]]へ帰った。運用は[[JAXA]]が行った。[[月]]より遠い天体に着陸して戻ったのは世界で初めてである。

[[Category:天文学]]</text>
      <sha1>gv37h5lyph6enjx3rswm4323r0fs1yb</sha1>
    </revision>
  </page>
  <page>
    <title>探査機</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>1041</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="374" xml:space="preserve">'''探査機'''は、[[地球]]の外の天体を観測する無人の機械である。[[ロケット]]で打ち上げられ、[[惑星]]の[[重力]]を利用して[[太陽系]]を進む。[[NASA]]の[[ボイジャー]]や、[[小惑星]]を訪れた[[はやぶさ (探査機)|はやぶさ]]が知られる。多くは太陽の光で発電する。

[[Category:天文学]]</text>
      <sha1>o7ftqyw5t3zkqikix5skxtjtqlzg9pf</sha1>
    </revision>
  </page>
  <page>
    <title>ボイジャー</title>
    <ns>0</ns>
    <id>42</id>
    <revision>
      <id>1042</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="354" xml:space="preserve">'''ボイジャー'''は、[[NASA]]が1977年に[[ロケット]]で打ち上げた二機の[[探査機]]である。[[木星]]、[[土星]]、[[天王星]]、[[海王星]]の四つの[[惑星]]と、その[[衛星]]を観測した。現在は[[太陽]]から遠く離れ、どの天体にも寄らずに地球へ信号を送る。

[[Category:天文学]]</text>
      <sha1>de1qz5u5ejhjf87z959zuyx28vzxk8b</sha1>
    </revision>
  </page>
  <page>
    <title>ロケット</title>
    <ns>0</ns>
    <id>43</id>
    <revision>
      <id>1043</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="339" xml:space="preserve">'''ロケット'''は、ガスを噴き出す反動で進む装置である。[[大気]]がなくても飛べるため、[[人工衛星]]を[[地球]]の[[軌道]]に運んだり、[[探査機]]を[[月]]や[[惑星]]に送ったりするのに使う。日本では[[JAXA]]が種子島などから打ち上げる。

[[Category:天文学]]</text>
      <sha1>dtmw7ghq4b6qsmnakmv169l5cqfakz8</sha1>
    </revision>
  </page>
  <page>
    <title>人工衛星</title>
    <ns>0</ns>
    <id>44</id>
    <revision>
      <id>1044</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="340" xml:space="preserve">'''人工衛星'''は、[[ロケット]]で打ち上げられて[[地球]]の[[軌道]]を回る人工の天体である。通信や気象の観測に使われ、[[太陽]]の光で発電する。[[望遠鏡]]を載せて惑星や銀河を調べるものもある。[[日本]]は1970年に初めて打ち上げた。

[[Category:天文学]]</text>
      <sha1>n7dg9uzk96la9umt4jp5ooki01r5jxm</sha1>
    </revision>
  </page>
  <page>
    <title>宇宙航空研究開発機構</title>
    <ns>0</ns>
    <id>45</id>
    <revision>
      <id>1045</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="390" xml:space="preserve">'''宇宙航空研究開発機構'''（'''JAXA'''）は、[[日本]]の宇宙開発を担う機関である。本部は[[東京]]にある。[[ロケット]]と[[人工衛星]]を開発し、[[探査機]]の[[はやぶさ (探査機)|はやぶさ]]で[[小惑星]]の試料を[[地球]]に持ち帰った。[[NASA]]と協力して太陽や惑星の観測も行う。

[[Category:天文学]]</text>
      <sha1>lpan62srmmvpimn5kafgehibbu0raxf</sha1>
    </revision>
  </page>
  <page>
    <title>和食</title>
    <ns>0</ns>
    <id>46</id>
    <revision>
      <id>1046</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="366" xml:space="preserve">'''和食'''（わしょく）は、[[日本]]の伝統的な料理である。[[米]]を主食とし、[[出汁]]、[[醤油]]、[[味噌]]で魚や野菜の味を生かす。

== 主な料理 ==
* [[寿司]]と[[刺身]]
* [[天ぷら]]
* [[蕎麦]]と[[うどん]]
* [[豆腐]]の[[味噌汁]]
&lt;!-- 地域の料理は各記事に書く --&gt;

[[Category:食文化]]</text>
      <sha1>030yya2sdap1ban1pgrzir3q2xsk071</sha1>
    </revision>
  </page>
  <page>
    <title>寿司</title>
    <ns>0</ns>
    <id>47</id>
    <revision>
      <id>1047</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="369" xml:space="preserve">'''寿司'''（すし）は、[[酢]]で味を付けた[[米]]の飯に魚などを合わせる[[和食]]である。握り寿司は[[江戸時代]]に現在の[[東京]]で生まれた。[[マグロ]]などの[[刺身]]をのせたり[[海苔]]で巻いたりして、[[醤油]]で食べる。日本の外でも人気のある料理である。

[[Category:食文化]]</text>
      <sha1>cueoc1mpyejp0rrmmyus3a09lbhy65o</sha1>
    </revision>
  </page>
  <page>
    <title>刺身</title>
    <ns>0</ns>
    <id>48</id>
    <revision>
      <id>1048</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="283" xml:space="preserve">'''刺身'''は、生の魚を切って[[醤油]]と[[ワサビ]]で食べる[[日本]]の料理である。[[マグロ]]やタイがよく使われ、[[寿司]]の材料にもなる。素材の味を生かす[[和食]]の代表で、[[日本酒]]に合う。

[[Category:食文化]]</text>
      <sha1>lmcpch2wo3mzrthd6izwc8s0l02h4wq</sha1>
    </revision>
  </page>
  <page>
    <title>天ぷら</title>
    <ns>0</ns>
    <id>49</id>
    <revision>
      <id>1049</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="310" xml:space="preserve">'''天ぷら'''は、魚や野菜に[[小麦]]の粉の衣を付けて揚げる[[和食]]である。[[江戸時代]]に屋台の料理として日本に広まった。[[出汁]]と[[醤油]]で作るつゆや塩で味を付けて食べる。[[蕎麦]]や[[うどん]]にものせる。

[[Category:食文化]]</text>
      <sha1>fan4ftqhg8my6ref5vp9fmw99vd6nmd</sha1>
    </revision>
  </page>
  <page>
    <title>蕎麦</title>
    <ns>0</ns>
    <id>50</id>
    <revision>
      <id>1050</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="388" xml:space="preserve">'''蕎麦'''（そば）は、ソバの実の粉で作る[[日本]]の麺である。つなぎに[[小麦]]の粉を使う。[[鰹節]]の[[出汁]]と[[醤油]]のつゆに、[[ワサビ]]や[[海苔]]を添えて食べる。[[江戸時代]]から親しまれる料理で、[[和食]]の店のほか駅でも味わえる。主な産地は[[北海道]]である。

[[Category:食文化]]</text>
      <sha1>sf3fzgkmgua671x7bqvsmu4is5xxng0</sha1>
    </revision>
  </page>
  <page>
    <title>うどん</title>
    <ns>0</ns>
    <id>51</id>
    <revision>
      <id>1051</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="377" xml:space="preserve">'''うどん'''は、[[小麦]]の粉を塩と水で練って作る日本の麺である。[[大阪]]では[[昆布]]の[[出汁]]を生かし、[[東京]]では濃い[[醤油]]で味を付ける。[[名古屋]]には[[味噌]]で煮込む料理がある。[[蕎麦]]と並ぶ身近な[[和食]]で、[[天ぷら]]をのせて食べることも多い。

[[Category:食文化]]</text>
      <sha1>3avxbmme29s5claezqlpcarqmpldwtf</sha1>
    </revision>
  </page>
  <page>
    <title>ラーメン</title>
    <ns>0</ns>
    <id>52</id>
    <revision>
      <id>1052</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="334" xml:space="preserve">'''ラーメン'''は、[[小麦]]の麺をスープに入れて食べる料理である。中国の麺をもとに[[日本]]で発達した。味は[[醤油]]、[[味噌]]、塩などがあり、[[鰹節]]や[[昆布]]の出汁を加える店もある。[[北海道]]の札幌は味噌の味で知られる。

[[Category:食文化]]</text>
      <sha1>apv52darhmvji8d2p2d9qaxd5um0ffx</sha1>
    </revision>
  </page>
  <page>
    <title>味噌汁</title>
    <ns>0</ns>
    <id>53</id>
    <revision>
      <id>1053</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="333" xml:space="preserve">'''味噌汁'''は、[[出汁]]に[[味噌]]を溶いた[[和食]]の汁物である。[[豆腐]]や野菜を入れ、[[米]]の飯とともに食べる。日本の家庭で毎日のように作られる料理で、味は地域によって異なる。[[醤油]]と塩で作るものはすまし汁という。

[[Category:食文化]]</text>
      <sha1>5rg91ilj898ec56ws3f0tidfj1fxl1g</sha1>
    </revision>
  </page>
  <page>
    <title>味噌</title>
    <ns>0</ns>
    <id>54</id>
    <revision>
      <id>1054</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="312" xml:space="preserve">'''味噌'''（みそ）は、[[大豆]]に[[米]]や麦の麹と塩を加え、[[発酵]]させた[[日本]]の調味料である。[[醤油]]とともに[[和食]]の味を支え、[[味噌汁]]などの料理に使う。[[京都]]の白味噌や[[仙台]]の赤味噌が知られる。

[[Category:食文化]]</text>
      <sha1>82fu8fm3ibwum86o4v14rmiv8xch2ir</sha1>
    </revision>
  </page>
  <page>
    <title>醤油</title>
    <ns>0</ns>
    <id>55</id>
    <revision>
      <id>1055</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="348" xml:space="preserve">'''醤油'''（しょうゆ）は、[[大豆]]と[[小麦]]と塩を[[発酵]]させて作る日本の調味料である。[[江戸時代]]に生産が広がった。[[刺身]]や[[寿司]]に付けるほか、[[出汁]]と合わせて多くの料理の味を決める。[[味噌]]と並んで[[和食]]に欠かせない。

[[Category:食文化]]</text>
      <sha1>5ezo63cwf6crdfwp9mfcxviowjlwnol</sha1>
    </revision>
  </page>
  <page>
    <title>出汁</title>
    <ns>0</ns>
    <id>56</id>
    <revision>
      <id>1056</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="321" xml:space="preserve">'''出汁'''（だし）は、[[昆布]]や[[鰹節]]からうま味を引き出した汁である。[[和食]]の基本で、[[醤油]]や[[味噌]]で味を調え、[[味噌汁]]、[[うどん]]、[[おでん]]などの料理に使う。日本の中でも[[京都]]では昆布が好まれる。

[[Category:食文化]]</text>
      <sha1>1qketyhyu7zlvvgn09tx8mbquqbf3t0</sha1>
    </revision>
  </page>
  <page>
    <title>昆布</title>
    <ns>0</ns>
    <id>57</id>
    <revision>
      <id>1057</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="304" xml:space="preserve">'''昆布'''は、冷たい海で育つ海藻である。[[日本]]では大部分が[[北海道]]で採れ、[[江戸時代]]には船で[[大阪]]へ運ばれた。[[鰹節]]とともに[[和食]]の[[出汁]]の材料となる。醤油で味を付けて煮る料理もある。

[[Category:食文化]]</text>
      <sha1>6yo25h6amp8gzaic47ml1ocbdh2x6kh</sha1>
    </revision>
  </page>
  <page>
    <title>鰹節</title>
    <ns>0</ns>
    <id>58</id>
    <revision>
      <id>1058</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="369" xml:space="preserve">{{読み仮名|'''鰹節'''|かつおぶし}}は、カツオを煮て、いぶして乾かした日本の食品である。かびを付けて[[発酵]]させるものもある。削って[[昆布]]と合わせると味の良い[[出汁]]が取れ、[[和食]]の多くの料理に使う。[[醤油]]とともに[[豆腐]]にかけて食べる。

[[Category:食文化]]</text>
      <sha1>j2m4vxxqdmbbn6c2jpblnuvw1ts9iux</sha1>
    </revision>
  </page>
  <page>
    <title>豆腐</title>
    <ns>0</ns>
    <id>59</id>
    <revision>
      <id>1059</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="339" xml:space="preserve">'''豆腐'''は、[[大豆]]の汁を固めた食品である。中国から[[日本]]に伝わり、[[江戸時代]]には料理の本も出た。味は淡く、[[醤油]]と[[鰹節]]で食べるほか、[[味噌汁]]にも入れる。[[京都]]の湯豆腐は[[昆布]]の出汁で温める[[和食]]である。

[[Category:食文化]]</text>
      <sha1>h5ownvg29s88egqi137u18ef5r6gpr6</sha1>
    </revision>
  </page>
  <page>
    <title>納豆</title>
    <ns>0</ns>
    <id>60</id>
    <revision>
      <id>1060</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="303" xml:space="preserve">'''納豆'''は、[[大豆]]を菌で[[発酵]]させた日本の食品である。[[醤油]]や[[出汁]]で味を付け、[[米]]の飯にのせて食べる。[[味噌汁]]や[[海苔]]とともに[[和食]]の朝の料理として親しまれ、[[寿司]]の具にもなる。

[[Category:食文化]]</text>
      <sha1>ku23c819xb7aiwhdemgz4e9vxogqkaf</sha1>
    </revision>
  </page>
  <page>
    <title>大豆</title>
    <ns>0</ns>
    <id>61</id>
    <revision>
      <id>1061</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="350" xml:space="preserve">'''大豆'''は、東アジア原産の豆である。たんぱく質が多く、[[豆腐]]の原料になるほか、[[発酵]]させて[[味噌]]、[[醤油]]、[[納豆]]を作る。[[和食]]の料理と味に欠かせないが、[[日本]]は多くを輸入している。国内の主な産地は[[北海道]]である。

[[Category:食文化]]</text>
      <sha1>kbplosrac6umbxyo7709omca7s3n5tz</sha1>
    </revision>
  </page>
  <page>
    <title>米</title>
    <ns>0</ns>
    <id>62</id>
    <revision>
      <id>1062</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="310" xml:space="preserve">'''米'''（こめ）は、イネの実で、[[日本]]の主食である。炊いた飯は[[和食]]の中心で、[[寿司]]や[[おにぎり]]などの料理になる。[[発酵]]させると[[日本酒]]や[[酢]]ができる。醤油で味を付けた煎餅の材料でもある。

[[Category:食文化]]</text>
      <sha1>30p9ddji3lw7s6mohcc3o1104ucei7o</sha1>
    </revision>
  </page>
  <page>
    <title>日本酒</title>
    <ns>0</ns>
    <id>63</id>
    <revision>
      <id>1063</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="304" xml:space="preserve">'''日本酒'''は、[[米]]と麹と水を[[発酵]]させて造る日本の酒である。[[京都]]の伏見などが産地として知られる。[[刺身]]や[[天ぷら]]などの[[和食]]に合い、[[醤油]]や出汁とともに料理の味を調えるのにも使う。

[[Category:食文化]]</text>
      <sha1>bdpr1p7jzqdrg8n0eq5l47e5ikxxwy4</sha1>
    </revision>
  </page>
  <page>
    <title>おにぎり</title>
    <ns>0</ns>
    <id>64</id>
    <revision>
      <id>1064</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="338" xml:space="preserve">'''おにぎり'''は、[[米]]の飯を握って[[海苔]]で包んだ日本の料理である。中に梅干し、[[昆布]]、[[鰹節]]などを入れる。[[醤油]]や[[味噌]]で味を付けて焼くこともある。持ち運べる[[和食]]で、最初の[[駅弁]]もおにぎりだったとされる。

[[Category:食文化]]</text>
      <sha1>2ox0h8173d4596kge8y9gk5vipqoecy</sha1>
    </revision>
  </page>
  <page>
    <title>おでん</title>
    <ns>0</ns>
    <id>65</id>
    <revision>
      <id>1065</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="312" xml:space="preserve">'''おでん'''は、大根や卵を[[出汁]]で煮込む[[日本]]の料理である。[[豆腐]]に[[味噌]]を塗って焼く田楽から生まれた。[[昆布]]と[[鰹節]]の汁に[[醤油]]で味を付ける。冬の[[和食]]として[[日本酒]]とともに親しまれる。

[[Category:食文化]]</text>
      <sha1>g4xhf15j5e4fb31kv3wc6q1rqto7hoa</sha1>
    </revision>
  </page>
  <page>
    <title>駅弁</title>
    <ns>0</ns>
    <id>66</id>
    <revision>
      <id>1066</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="330" xml:space="preserve">'''駅弁'''は、[[鉄道]]の[[鉄道駅|駅]]や[[列車]]の中で売られる弁当である。[[米]]の飯に[[醤油]]で味を付けた地域の料理を合わせたものや、[[寿司]]が多い。[[東京駅]]には日本の各地の駅弁が集まり、[[新幹線]]で食べる人も多い。

[[Category:食文化]]</text>
      <sha1>cbsi65b5q4z7gpecf1nacljdsilohtb</sha1>
    </revision>
  </page>
  <page>
    <title>日本</title>
    <ns>0</ns>
    <id>67</id>
    <revision>
      <id>1067</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="334" xml:space="preserve">'''日本'''は、東アジアの島国である。首都は[[東京]]で、[[北海道]]、本州、四国、九州などの島からなる。最も高い山は[[富士山]]である。主な都市は[[新幹線]]などの[[鉄道]]で結ばれ、[[米]]を主食とする[[和食]]の文化がある。

[[Category:日本の地理]]</text>
      <sha1>nljhrq59tzwd9eg3sqjpsrbpubv71it</sha1>
    </revision>
  </page>
  <page>
    <title>東京</title>
    <ns>0</ns>
    <id>68</id>
    <revision>
      <id>1068</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="320" xml:space="preserve">'''東京'''は、[[日本]]の首都である。[[江戸時代]]には江戸と呼ばれ、[[寿司]]や[[天ぷら]]などの料理が発達した。[[東京駅]]から各地へ[[新幹線]]の列車が走り、都心の駅は[[山手線]]や[[地下鉄]]などの鉄道で結ばれる。

[[Category:日本の地理]]</text>
      <sha1>duv6erro45t0l0xlzuf8bj8624qvie1</sha1>
    </revision>
  </page>
  <page>
    <title>大阪</title>
    <ns>0</ns>
    <id>69</id>
    <revision>
      <id>1069</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="332" xml:space="preserve">'''大阪'''は、西日本の中心となる都市である。[[江戸時代]]には[[米]]や[[昆布]]が集まり、[[出汁]]の味を生かす料理が育った。[[新大阪駅]]から[[東海道新幹線]]の列車で[[東京]]と結ばれ、市内には[[地下鉄]]などの鉄道がある。

[[Category:日本の地理]]</text>
      <sha1>7tod2dbx3b8e89hj18ww4s2r6yynpdw</sha1>
    </revision>
  </page>
  <page>
    <title>京都</title>
    <ns>0</ns>
    <id>70</id>
    <revision>
      <id>1070</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="345" xml:space="preserve">'''京都'''は、千年余り[[日本]]の都が置かれた都市である。寺や神社が多く、[[豆腐]]や野菜を使う[[和食]]と[[日本酒]]で知られる。京都駅には[[東海道新幹線]]の[[のぞみ (列車)|のぞみ]]が停車し、[[大阪]]とは複数の[[鉄道]]で結ばれる。

[[Category:日本の地理]]</text>
      <sha1>a5mdommj2e42xkf9m6wiirvy2fghi9i</sha1>
    </revision>
  </page>
  <page>
    <title>北海道</title>
    <ns>0</ns>
    <id>71</id>
    <revision>
      <id>1071</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="299" xml:space="preserve">'''北海道'''は、[[日本]]の北にある島である。[[小麦]]、[[大豆]]、[[昆布]]の産地で、[[ラーメン]]や[[寿司]]などの料理でも知られる。本州とは[[青函トンネル]]で結ばれ、[[北海道新幹線]]の列車が走る。

[[Category:日本の地理]]</text>
      <sha1>rbhcijoxuguul0bydk9nxtwmdl6q056</sha1>
    </revision>
  </page>
  <page>
    <title>はやぶさ</title>
    <ns>0</ns>
    <id>72</id>
    <revision>
      <id>1072</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="183" xml:space="preserve">'''はやぶさ'''は、次のものを指す。
* [[はやぶさ (列車)]] - 東北新幹線の列車。
* [[はやぶさ (探査機)]] - 小惑星を調べた探査機。
{{Aimai}}</text>
      <sha1>6bqyaurvi9qywbl4bztkcfru3nbah87</sha1>
    </revision>
  </page>
  <page>
    <title>JR東日本</title>
    <ns>0</ns>
    <id>73</id>
    <redirect title="東日本旅客鉄道" />
    <revision>
      <id>1073</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="35" xml:space="preserve">#REDIRECT [[東日本旅客鉄道]]</text>
      <sha1>qc2rfk59pjxzn59h8nmvgj8rzoz6lv7</sha1>
    </revision>
  </page>
  <page>
    <title>JR東海</title>
    <ns>0</ns>
    <id>74</id>
    <redirect title="東海旅客鉄道" />
    <revision>
      <id>1074</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="32" xml:space="preserve">#REDIRECT [[東海旅客鉄道]]</text>
      <sha1>1xm213psluzg47z0m95js2skbf31myb</sha1>
    </revision>
  </page>
  <page>
    <title>JAXA</title>
    <ns>0</ns>
    <id>75</id>
    <redirect title="宇宙航空研究開発機構" />
    <revision>
      <id>1075</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="42" xml:space="preserve">#転送 [[宇宙航空研究開発機構]]</text>
      <sha1>l6daa44zd3de36ivfyq4npfxauo5ers</sha1>
    </revision>
  </page>
  <page>
    <title>日本料理</title>
    <ns>0</ns>
    <id>76</id>
    <redirect title="和食" />
    <revision>
      <id>1076</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="18" xml:space="preserve">#転送 [[和食]]</text>
      <sha1>i2c05ktookbmznxtbk7n9czs69bbvw0</sha1>
    </revision>
  </page>
  <page>
    <title>すし</title>
    <ns>0</ns>
    <id>77</id>
    <redirect title="寿司" />
    <revision>
      <id>1077</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[寿司]]</text>
      <sha1>71d5v3b7tikxzohao2hkyzealj4dmbz</sha1>
    </revision>
  </page>
  <page>
    <title>しょうゆ</title>
    <ns>0</ns>
    <id>78</id>
    <redirect title="醤油" />
    <revision>
      <id>1078</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[醤油]]</text>
      <sha1>6r0hon58eutze0ws2xpsfavzibkz2zj</sha1>
    </revision>
  </page>
  <page>
    <title>Template:Aimai</title>
    <ns>10</ns>
    <id>79</id>
    <revision>
      <id>1079</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="78" xml:space="preserve">このページは曖昧さ回避のためのページである。__DISAMBIG__</text>
      <sha1>9cs9ywhln3je05wnrhbt17gftjf4ixr</sha1>
    </revision>
  </page>
  <page>
    <title>Wikipedia:この見本について</title>
    <ns>4</ns>
    <id>80</id>
    <revision>
      <id>1080</id>
      <timestamp>2027-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="168" xml:space="preserve">これは動作を試すための見本で、[[鉄道]]、[[太陽系]]、[[和食]]の短い記事からなる。ウィキペディアの記事の写しではない。</text>
      <sha1>1hvef8ril9zl9rovtlalz48rry4776z</sha1>
    </revision>
  </page>
</mediawiki>
