Verwarm de oven voor op 200 graden.
Schil de aardappelen en snijd ze in kleine blokjes.
Verhit de olie in een grote pan en bak de ui tot hij zacht is.
Voeg de knoflook en de tomaten toe.
Breng de soep op smaak met zout en peper.
Kan ik melk gebruiken in plaats van room?
Ja, maar de saus wordt dan iets dunner.
Deze taart kun je drie maanden in de vriezer bewaren.
Klop de eieren met de suiker in een grote kom.
Doe de oven niet open terwijl de cake aan het bakken is.
Tomatensoep met balletjes
Meng 350 gram bloem met een snufje zout.
Breng 1,5 liter water aan de kook.
Giet de pasta af, maar bewaar een kopje van het kookwater voor de saus.
Vers brood hoort niet in de koelkast.
Smelt de boter in een kleine steelpan en roer de bloem erdoor.
Giet de melk er beetje bij beetje bij en blijf roeren tot de saus glad is.
Rasp de kaas en strooi de helft ervan over de groenten.
Hoelang kan ik gekookte rijst bewaren?
Koel de rijst snel af, zet hem in de koelkast en eet hem binnen een dag op.
Een scherp mes is veiliger dan een bot mes.
Haal het vlees een half uur voordat je het bakt uit de koelkast.
Dep de vis droog met keukenpapier.
Het deeg is klaar als het niet meer aan je handen plakt.
Dek de kom af met een vochtige theedoek en laat het deeg een uur rijzen.
Voor vier personen
Snijd de wortels in dunne plakjes en de prei in ringen.
Proef de soep altijd voordat je meer zout toevoegt.
Ik koop mijn groenten het liefst op de markt, omdat ze daar goedkoper en vaak verser zijn.
Pers de citroen uit en meng het sap met de olijfolie.
Bekleed een bakplaat met bakpapier.
Bak de koekjes 12 minuten in het midden van de oven.
Ze zijn nog zacht als ze uit de oven komen. Dat is normaal.
Hak de peterselie fijn en voeg die pas op het laatste moment toe.
Waarom zakt mijn cake altijd in het midden in?
Waarschijnlijk is je oven te heet, zodat de buitenkant gaar is terwijl de binnenkant nog nat is.
Doe het deksel op de pan en zet het vuur lager.
Week de bonen een nacht in koud water.
Spoel de bonen de volgende dag af en kook ze in vers water.
Je hebt twee uien, drie wortels en een kleine prei nodig.
Snijd rauwe kip en groenten nooit op dezelfde plank.
Was je handen met zeep en warm water.
Bak het spek knapperig in een droge koekenpan.
Serveer de soep met brood en gezouten boter.
Restjes bewaren
Schrijf de datum op elk bakje dat de vriezer in gaat.
De stoofpot smaakt de volgende dag nog beter.
Breek de chocolade in stukjes en smelt hem in een kom boven een pan heet water.
De bodem van de kom mag het water niet raken.
Klop de slagroom stijf met een eetlepel suiker.
Halveer de paprika's en verwijder de zaadjes.
Is olijfolie geschikt om in te bakken?
Zeker, zolang de olie niet begint te roken.
Verdeel de groenten over de bakplaat en besprenkel ze met olie.
Rooster de pompoen 35 minuten, tot de randjes bruin zijn.
Laat het vlees tien minuten rusten onder aluminiumfolie.
Maak intussen de salade.
Meng voor de dressing een theelepel mosterd met azijn, honing en olie.
Bewaar aardappelen op een koele, donkere plek. Leg ze niet naast de uien, want dan lopen ze sneller uit.
Oud brood is perfect om croutons of paneermeel van te maken.
Splits de eieren en doe de eiwitten in een schone kom.
Roer de dooiers een voor een door de warme melk.
Het mengsel mag niet koken, anders gaat het schiften.
Vet de vorm in met boter en bestuif hem met bloem.
Giet het beslag in de vorm en strijk de bovenkant glad.
Appeltaart met rozijnen en kaneel
Schil de appels, verwijder de klokhuizen en snijd het fruit in dikke partjes.
Zure appels geven de taart meer smaak dan zoete.
Rol het deeg uit op een met bloem bestoven werkblad.
Prik met een vork een paar gaatjes in de bodem.
Laat de taart helemaal afkoelen voordat je hem uit de vorm haalt.
Wat kan ik doen met overgebleven eiwitten?
Je kunt ze invriezen of gebruiken om schuimpjes te maken.
Maak een boodschappenlijstje en ga nooit met honger naar de supermarkt.
Verse vis ruikt naar de zee en heeft heldere ogen.
Leg de zalm met de huid naar beneden in de pan.
Draai de vis na vier minuten voorzichtig om.
Doe niet te veel champignons tegelijk in de pan, want dan worden ze niet bruin.
Voeg een scheutje witte wijn toe en laat het verdampen.
Houd de bouillon warm in een tweede pan.
Na ongeveer 18 minuten is de rijst gaar en de risotto romig.
Haal de pan van het vuur en roer de kaas erdoor.
Eet smakelijk!
Gedroogde kruiden zijn sterker dan verse kruiden, dus gebruik er minder van.
Rooster de noten kort in een pan zonder olie.
Blijf in de buurt, want ze verbranden snel.
Pureer de soep met een staafmixer tot er geen stukjes meer in zitten.
Is de soep te dik? Voeg dan wat water of bouillon toe.
Een zachtgekookt ei heeft vijf minuten nodig, een hardgekookt ei tien.
Spoel de eieren af onder de koude kraan en pel ze.
Stamp de aardappelen fijn met warme melk en een klontje boter.
Een beetje nootmuskaat past goed bij bloemkool en bij sperziebonen.
Lees het hele recept voordat je begint en weeg alle ingrediënten af, zodat je later nergens naar hoeft te zoeken.
Dit gerecht staat in 25 minuten op tafel.
Tomaten verliezen hun smaak in de koelkast.
Snijd de kip in reepjes en meng die met de sojasaus en de gember.
Roerbak de groenten drie minuten op hoog vuur.
Moet ik rijst wassen voordat ik hem kook?
Het is niet nodig, maar de korrels plakken minder als je het wel doet.
Los de gist op in 300 ml lauw water.
Kneed het deeg minstens tien minuten met de hand.
Het brood is gaar als het hol klinkt wanneer je op de onderkant klopt.
Snelle maaltijden voor drukke dagen
Met eieren, kaas en een ui in huis kun je altijd een omelet maken.
Doperwten uit de diepvries zijn net zo gezond als verse.
Verdeel de pasta over vier warme borden.
Garneer met een paar blaadjes basilicum en wat zwarte peper.
Giet heet vet nooit door de gootsteen.
Was de aardbeien pas vlak voordat je ze eet.
Zet het toetje minstens drie uur in de koelkast.
Pannenkoeken voor het hele gezin
Zeef de bloem boven een kom en maak een kuiltje in het midden.
Breek er twee eieren in en voeg de helft van de melk toe.
Klop met een garde tot alle klontjes verdwenen zijn.
Het beslag mag een half uur rusten, maar dat hoeft niet.
De eerste pannenkoek mislukt bijna altijd, omdat de pan nog niet heet genoeg is.
Draai de pannenkoek om zodra de bovenkant droog is.
Kinderen vinden ze het lekkerst met stroop of poedersuiker.
Bak voor een hartige versie eerst een paar plakjes spek.
Mijn saus is te zout. Kan ik hem nog redden?
Voeg een extra blik tomaten of een scheutje room toe.
Snijd het rundvlees in grote stukken en bestrooi het met zout.
Braad het vlees aan alle kanten bruin in de hete boter.
Voeg twee laurierblaadjes, drie kruidnagels en een flesje donker bier toe.
Laat alles 2,5 uur zachtjes stoven, tot het vlees uit elkaar valt.
Roer af en toe en controleer of er nog genoeg vocht in de pan zit.
Rodekool met appel is hier heerlijk bij.
Verwijder de buitenste bladeren en snijd de kool in vieren.
Een scheutje azijn helpt om de rode kleur te behouden.
Welke aardappelen zijn het best voor puree?
Kies kruimige aardappelen voor puree en vastkokende aardappelen voor een salade.
Gebruik geen mixer, want dan wordt de puree plakkerig.
Doe de aardappelen in een pan met koud water en kook ze 20 minuten.
Prik er met een vork in om te zien of ze gaar zijn.
Leg de boerenkool op de aardappelen en de rookworst erbovenop.
Serveer de jus apart in een kannetje.
Fresh herbs stay good for a week if you wrap them in damp kitchen paper.
Basilicum houdt niet van kou en staat beter op de vensterbank.
De steeltjes van koriander hebben veel smaak, dus gooi ze niet weg.
Ris de blaadjes van twee takjes tijm.
Rozemarijn en knoflook passen heel goed bij lamsvlees.
Knip de bieslook met een schaar boven de kom.
Zelfgemaakte pesto
Maal de basilicum, de pijnboompitten en een teentje knoflook fijn in een vijzel.
Roer er daarna 50 gram geraspte kaas en 100 ml olijfolie door.
Schep de pesto in een schone pot en bedek hem met een dun laagje olie.
Walnoten zijn goedkoper en werken net zo goed.
Moet ik olie in het water doen als ik pasta kook?
Nee, gebruik gewoon een grote pan en roer goed tijdens de eerste minuut.
Reken op ongeveer 100 gram gedroogde pasta per persoon.
Kook de spaghetti een minuut korter dan op de verpakking staat.
Bak het gehakt tot het rul en bruin is en giet het vet af.
Bak de tomatenpuree kort mee, zodat die minder zuur smaakt.
Begin met een laag saus op de bodem van de ovenschaal.
Herhaal de lagen tot alle ingrediënten op zijn en eindig met kaas.
Dek de lasagne af met folie als de bovenkant te donker wordt.
Wacht tien minuten voordat je hem aansnijdt.
Op de markt
Groenten van het seizoen kosten minder en hebben meer smaak.
Een rijpe meloen ruikt zoet en voelt zwaar aan.
Koop geen courgettes met zachte plekken of een rimpelige schil.
Vraag de slager om botten om bouillon van te trekken.
Aan het eind van de dag krijg je vaak twee doosjes aardbeien voor de prijs van één.
Kijk eerst wat er nog in de koelkast ligt en ga dan pas boodschappen doen.
Een grote zak rijst is per kilo goedkoper dan een klein pak.
Hoe weet ik of een ei nog vers is?
Leg het in een glas water. Een vers ei zinkt en een oud ei drijft.
Voor roerei heb je een laag vuur en een beetje geduld nodig.
Laat het ei voorzichtig in het water glijden en pocheer het drie minuten.
Haal het met een schuimspaan uit de pan.
Rooster het brood en wrijf het in met een half teentje knoflook.
Prak de avocado met een vork en voeg limoensap toe.
Een harde avocado rijpt sneller naast een banaan.
Bruine bananen zijn ideaal voor bananenbrood.
Meng de droge ingrediënten in de ene kom en de natte ingrediënten in de andere.
Roer niet te lang, anders wordt de cake taai.
Steek een satéprikker in het midden van de cake.
Als die er schoon en droog uit komt, is de cake gaar.
Boter en eieren moeten op kamertemperatuur zijn.
Rasp alleen de gele schil van de citroen, want het witte deel is bitter.
De mosselen zijn gaar zodra alle schelpen open zijn.
Houten lepels mogen niet in de vaatwasser.
Droog je messen meteen na het afwassen af.
Waarom moet ik huilen als ik uien snijd?
Uit de ui komt een stof vrij die je ogen irriteert. Een scherp mes helpt.
Franse uiensoep
Snijd een kilo uien in dunne halve ringen.
Bak ze 45 minuten langzaam in boter, tot ze donkerbruin en zoet zijn.
Giet de hete bouillon erbij en schraap goed over de bodem van de pan.
Leg op elke kom een snee brood met kaas en zet de kommen onder de grill.
Voorzichtig, de kommen zijn erg heet!
Rode linzen hoeven niet te weken en zijn in een kwartier gaar.
Spoel de linzen in een zeef tot het water helder blijft.
Bak de komijn en de kurkuma een minuut, tot de keuken heerlijk ruikt.
Schud het blik kokosmelk voordat je het opent.
Als je niet van pittig eten houdt, laat je de chilipeper weg.
Een lepel yoghurt maakt de curry milder.
Laat de kikkererwten uitlekken en dep ze droog.
In de oven worden ze in een half uur knapperig.
Kan ik deze soep invriezen?
Ja, maar voeg de room pas toe als je de soep opwarmt.
Vul de bakjes niet tot de rand, want vloeistof zet uit in de vriezer.
Ontdooi vlees altijd in de koelkast en niet op het aanrecht.
De juiste temperatuur voor de koelkast is 4 graden.
Rauw vlees hoort op de onderste plank.
Gooi het bij twijfel weg.
Snijd de komkommer heel dun en bestrooi hem met een beetje zout.
Droog de sla goed, anders blijft de dressing niet aan de blaadjes hangen.
Gebruik drie delen olie op één deel azijn.
Verkruimel de feta over de salade en voeg de olijven toe.
Rode ui smaakt minder scherp als je hem eerst tien minuten in koud water legt.
Deze salade is ook lekker met tonijn of een gekookt ei.
Bereidingstijd: 15 minuten
Verdeel de broccoli in kleine roosjes en schil de steel.
Stoom de groenten tot ze net gaar maar nog groen zijn.
Strooi de geroosterde amandelen erover en serveer meteen.
Als je gasten krijgt, kies dan een gerecht dat je al eerder hebt gemaakt en dat een tijdje in de oven kan wachten zonder uit te drogen.
Vergeet niet de oven uit te zetten.
Gebraden kip met citroen en tijm
Wrijf de kip in met zachte boter, zout en peper.
Vul hem met een halve citroen en een handvol kruiden.
Een kip van 1,5 kilo moet ongeveer 75 minuten in de oven.
Schep elke twintig minuten het vet over de kip.
Het vlees mag niet meer roze zijn, ook niet bij het bot.
Met een thermometer weet je zeker of de kip gaar is.
Bewaar de botten en maak er morgen soep van.
Doe ze in een grote pan met een ui, een wortel en twee liter koud water.
Schep het schuim eraf dat boven komt drijven.
De bouillon blijft helder als je hem niet hard laat koken.
Giet alles door een fijne zeef en gooi de groenten weg.
Een bouillonblokje is ook prima, maar gebruik dan minder zout.
Waarom is mijn kipfilet altijd zo droog?
Je bakt hem waarschijnlijk te lang. Probeer eens kippendijen, want die blijven sappiger.
Marineer het vlees minstens twee uur in yoghurt en specerijen.
Zet drie borden klaar: een met bloem, een met losgeklopt ei en een met paneermeel.
Bak de schnitzels aan beide kanten goudbruin.
Laat ze uitlekken op keukenpapier en serveer ze met een partje citroen.
Zelf brood bakken
Je hebt alleen bloem, water, gist en zout nodig.
Eén zakje gedroogde gist is genoeg voor 500 gram bloem.
Te heet water doodt de gist.
Volkorenmeel neemt meer water op dan witte bloem.
Vorm een bal van het deeg en leg die in een ingevette kom.
In een koude keuken rijst het deeg langzamer, maar het brood krijgt meer smaak.
Druk de lucht uit het deeg en vouw de zijkanten naar binnen.
Snijd de bovenkant drie keer in met een scherp mes.
Zet een schaal kokend water onder in de oven.
Bak het brood 40 minuten op 220 graden.
Laat het afkoelen op een rooster, hoe lekker het ook ruikt.
Mijn deeg rijst niet. Wat doe ik verkeerd?
Controleer de datum op de verpakking, want oude gist werkt nauwelijks.
Snijd het brood in sneetjes voordat je het invriest.
Verdeel het deeg in twaalf gelijke stukken.
Bestrijk de broodjes met melk en bestrooi ze met sesamzaad.
Zet de oven voor pizza zo heet mogelijk.
Smeer een dunne laag tomatensaus over de bodem en laat de rand vrij.
Scheur de mozzarella in stukjes en laat hem goed uitlekken.
Te veel beleg maakt de bodem zompig.
De rucola gaat pas na het bakken op de pizza.
Vis en schelpdieren
Bereid vis op de dag dat je hem koopt.
Voel met je vingers of er nog graten in de filet zitten.
Leg de kabeljauw in een ovenschaal en leg er schijfjes citroen op.
De vis is gaar als het vlees wit is en gemakkelijk uit elkaar valt.
Spoel de mosselen twee keer en gooi kapotte schelpen weg.
Kook ze zes minuten met witte wijn, selderij en ui.
Eet geen mosselen die na het koken dicht blijven.
Pel de garnalen, maar laat de staartjes zitten.
Zodra de garnalen roze worden, haal je ze uit de pan.
Gerookte zalm is al vrij zout.
Meng de zure room met dille en een paar druppels citroensap.
Hoe voorkom ik dat vis aan de pan blijft plakken?
Zorg dat de vis droog is en de pan heet, en raak hem de eerste twee minuten niet aan.
Doe een raam open of zet de afzuigkap aan.
Makreel is goedkoop, vet en vol van smaak.
Chocolademousse met drie ingrediënten
Gebruik pure chocolade met minstens 70 procent cacao.
Laat de gesmolten chocolade iets afkoelen voordat je de dooiers toevoegt.
Eiwitten worden niet stijf als er vet in de kom zit.
Spatel de eiwitten voorzichtig door de chocolade.
Verdeel de mousse over zes kleine glazen.
Dit toetje bevat rauwe eieren en is niet geschikt voor jonge kinderen.
Snijd het vanillestokje in de lengte open en schraap het merg eruit.
Verwarm de melk langzaam en zorg dat hij niet overkookt.
Meng de maizena eerst met twee eetlepels koud water.
Blijf roeren tot de vla dik is.
Week vier blaadjes gelatine vijf minuten en knijp ze uit.
Druk de frambozen met de achterkant van een lepel door een zeef.
Serveer de warme kersen met een bolletje vanille-ijs.
Haal het ijs tien minuten van tevoren uit de vriezer.
Kan ik minder suiker gebruiken dan in het recept staat?
Je kunt meestal een kwart weglaten, al wordt de cake wel iets droger.
Honing is zoeter dan suiker en wordt sneller bruin.
Smelt de suiker in een pan met een dikke bodem, zonder te roeren.
Proef nooit hete karamel!
Een snufje zeezout maakt het nog lekkerder.
Schil de peren, maar laat de steeltjes eraan zitten.
Stoof ze drie uur in rode wijn met een kaneelstokje.
Kook het vocht in tot een dikke siroop.
De voorraadkast
Ik heb altijd pasta, rijst, linzen en een paar blikken tomaten in huis.
Zet nieuwe pakken achteraan en gebruik de oude eerst.
Bloem blijft in een goed afgesloten pot ongeveer een jaar goed.
Gemalen specerijen verliezen snel hun geur, dus koop kleine hoeveelheden.
Bewaar olie niet naast het fornuis of in de zon.
Is de honing hard geworden? Zet de pot een tijdje in warm water.
Noten blijven langer vers in de vriezer.
Doe de rest van een geopend blik over in een bakje met een deksel.
Kaas bewaar je het best in papier, niet in plastic.
Laat de korst van Parmezaanse kaas meekoken in de soep.
Slappe wortels worden na een uur in koud water weer stevig.
Snijd de aubergine in plakken van een centimeter dik.
Bestrijk de plakken met olie en gril ze 9 minuten per kant.
Aubergine zuigt veel olie op, dus giet niet alles in één keer in de pan.
Snijd een kruis in de tomaten en dompel ze kort in kokend water.
Daarna laat het vel gemakkelijk los.
In de winter smaken tomaten uit blik vaak beter dan verse.
Hol de courgettes uit met een theelepel en hak het vruchtvlees fijn.
Vul de paprika's met het rijstmengsel en zet ze rechtop in de schaal.
Giet de kokende bouillon over de couscous en dek de kom af met een bord.
Roer de korrels na vijf minuten los met een vork.
Munt en peterselie maken het gerecht lekker fris.
Je kunt het warm of koud eten.
Neem de restjes mee naar je werk voor de lunch.
Elke oven is anders, dus zie de tijden in dit recept als een richtlijn en kijk de eerste keer vijf minuten eerder.
Dikke erwtensoep voor koude dagen
Breng de spliterwten met het varkensvlees en 2 liter water aan de kook.
Schil de knolselderij met een groot mes en snijd hem in blokjes.
Er zit vaak zand tussen de bladeren van een prei, dus was hem grondig.
Roer regelmatig, want dikke soep brandt gemakkelijk aan.
Haal het vlees uit de pan, snijd het klein en doe het terug.
De soep is goed als een lepel er rechtop in blijft staan.
Wij eten er altijd roggebrood met spek en mosterd bij.
Is er ook een versie zonder vlees?
Gebruik groentebouillon en voeg een theelepel gerookt paprikapoeder toe.
Druk met een zware pan het vocht uit de tofu.
Rol de blokjes door de maizena en bak ze knapperig in hete olie.
Tofu heeft zelf weinig smaak en heeft een sterke marinade nodig.
Bonen, eieren en noten zijn goede vervangers van vlees.
Prak de zwarte bonen grof en meng ze met de havermout en de specerijen.
Vorm met natte handen vier burgers.
Ze vallen niet uit elkaar als je ze eerst een half uur in de koelkast legt.
Veeg de champignons schoon en snijd ze doormidden.
Week de gedroogde paddenstoelen in heet water. Bewaar het vocht, want dat geeft de saus later veel smaak.
Koken met een wok
Snijd alles van tevoren, want daar is geen tijd meer voor als de wok eenmaal heet is.
Harde groenten gaan als eerste in de pan en zachte groenten als laatste.
Schraap de schil met een theelepel van de gember.
Kook de noedels volgens de aanwijzingen op de verpakking.
Meng 3 eetlepels sojasaus met 1 eetlepel honing en wat sesamolie.
Schuif de groenten naar de zijkant en breek de eieren in het midden.
Voor gebakken rijst gebruik je het best koude rijst van gisteren.
Snijd de lente-uitjes schuin in dunne ringetjes.
Wrijf niet in je ogen na het snijden van chilipepers.
Roer de pindakaas door de warme kokosmelk tot je een gladde saus hebt.
Strooi gehakte pinda's en gebakken uitjes over het gerecht.
Hoeveel water heb ik nodig voor 300 gram rijst?
Ongeveer 450 ml, en laat het deksel de hele tijd op de pan.
Zilvervliesrijst moet twee keer zo lang koken als witte rijst.
Zet het vuur uit en laat de rijst nog tien minuten staan.
Ontbijt in het weekend
Kook 40 gram havermout met 250 ml melk tot een romige pap.
Je kunt de havermout ook de avond ervoor in yoghurt weken.
Voeg de rozijnen pas na het bakken toe, anders worden ze hard en bitter.
Zelfgemaakte muesli bevat veel minder suiker dan muesli uit de winkel.
Doop de sneetjes oud brood in het mengsel van ei en melk.
Bak ze in boter en bestrooi ze met kaneel en suiker.
Voor twee glazen sap heb je ongeveer vijf sinaasappels nodig.
Doe het bevroren fruit met de karnemelk in de blender.
Bak de eieren tot het wit gestold is en de dooier nog zacht is.
Leg de ham en de kaas op de ene helft en vouw de omelet dubbel.
Jam maken
Gebruik een kilo rijp fruit en 500 gram geleisuiker.
Halveer de pruimen en verwijder de pitten.
Kook de potten en de deksels tien minuten uit en zet ze op een schone theedoek.
Laat een druppel jam op een koud schoteltje vallen om te zien of hij opstijft.
Vul de potten terwijl de jam nog heet is en sluit ze meteen.
Een geopende pot blijft drie weken goed in de koelkast.
Mijn jam is te dun gebleven. Kan ik hem opnieuw koken?
Dat kan, en voeg dan ook het sap van een citroen toe.
De bladeren van rabarber zijn niet eetbaar.
Kook de appels met een beetje water tot ze uit elkaar vallen.
Appelmoes van zoete appels heeft geen suiker nodig.
Breng de azijn aan de kook met de suiker, het zout en het mosterdzaad.
De groenten moeten helemaal onder het vocht staan.
Na twee dagen zijn de augurken klaar om te eten.
Welke pannen heb ik echt nodig?
Met een koekenpan, een steelpan en een grote soeppan kun je bijna alles maken.
Gebruik geen metalen lepels in een pan met een antiaanbaklaag.
Gietijzer warmt langzaam op, maar blijft lang heet.
Wrijf de pan na het afwassen in met een paar druppels olie.
Snijd de mango in blokjes en meng die met de koriander.
Een digitale weegschaal is nauwkeuriger dan een maatbeker.
Een eetlepel is 15 ml en een theelepel is 5 ml.
Geen deegroller? Een lege wijnfles werkt ook.
Draai de stelen van de pannen naar binnen, zodat kinderen er niet bij kunnen.
Gooi nooit water op brandende olie.
Schuif een deksel op de pan en draai het gas uit.
Natte ovenwanten beschermen je handen niet tegen de hitte.
Gebruik elke dag een schoon vaatdoekje.
Ruim op terwijl je kookt, dan heb je achteraf minder afwas.
Zelfgemaakte friet
Snijd de aardappelen in staafjes, spoel ze af en droog ze heel goed.
Frituur ze eerst op 150 graden en daarna nog een keer op 180 graden.
Vul de pan nooit meer dan voor de helft met olie.
Schud de friet in een schaal om met een beetje zout.
Klop voor mayonaise een eidooier los met mosterd en azijn.
Voeg de olie eerst druppel voor druppel toe en later in een dun straaltje.
Als de mayonaise schift, begin je opnieuw met een nieuwe dooier en klop je het mislukte mengsel er langzaam door.
Nieuwe aardappelen hoef je niet te schillen.
Snijd groene plekken en uitlopers ruim weg.
Zoete aardappel is sneller gaar, maar wordt niet zo knapperig.
Leg de plakjes dakpansgewijs in een ingevette schaal en giet de room erover.
Zet de schaal een uur in de oven, tot de bovenkant goudbruin is.
De gekookte aardappelen van gisteren zijn heerlijk gebakken met ui en spek.
Asperges in de lente
Schil witte asperges vanaf het kopje naar beneden en snijd het harde uiteinde eraf.
Groene asperges hoeven alleen gewassen te worden.
Serveer ze met ham, ei en gesmolten boter.
De schillen en het kookwater vormen een goede basis voor soep.
Mijn kinderen lusten geen groenten. Heb je een tip?
Rasp een wortel en een courgette door de tomatensaus.
Kinderen die in de keuken helpen, proeven eerder iets nieuws.
Spruitjes uit de oven zijn zoeter dan gekookte spruitjes.
Snijd de bittere kern uit de witlof.
Wikkel elk stronkje in een plak ham en giet de kaassaus erover.
Spinazie slinkt enorm, dus koop meer dan je denkt nodig te hebben.
Draag handschoenen als je bieten schilt.
Geitenkaas en walnoten passen goed bij de zoete smaak van bieten.
Kook de sperziebonen acht minuten zonder deksel.
Doe ze meteen in ijswater, zodat ze hun kleur houden.
Gehaktballen met jus
Meng 500 gram gehakt met een ei, een gesnipperde ui en drie eetlepels paneermeel.
Kneed het vlees niet te lang, anders worden de ballen hard.
Bak eerst een klein stukje om te proeven of er genoeg zout in zit.
Wacht tot het schuim van de boter verdwenen is en leg de ballen dan in de pan.
Voeg een kopje water toe en laat ze gaar worden met het deksel schuin op de pan.
Gehakt bederft snel en moet altijd door en door gaar zijn.
Een koude gehaktbal is de volgende dag lekker op brood.
Hoe bak ik een goede biefstuk?
Gebruik een zware pan, een hoog vuur en een mengsel van boter en olie.
Twee minuten per kant is genoeg als je het vlees graag rood hebt.
Draai het vlees om met een tang en niet met een vork.
Snijd het vlees altijd dwars op de draad in dunne plakken.
Blus de pan af met een glas rode wijn.
Klop een paar blokjes koude boter door de saus om hem te laten glanzen.
Kook niet met wijn die je niet zou willen drinken.
Bak de worstjes langzaam, zodat het vel niet barst.
Goedkoop vlees wordt mals als je het genoeg tijd geeft.
Is het stoofvlees na twee uur nog taai? Laat het dan gewoon nog een uur opstaan.
Een plak ontbijtkoek bindt de saus en maakt hem een beetje zoet.
Verwijder het laurierblad voor het serveren.
Op de barbecue
Steek de houtskool een half uur voordat je wilt beginnen aan.
Week houten spiesjes in water, zodat ze niet verbranden.
Leg gaar vlees niet terug op het bord waarop het rauwe vlees lag.
Bestrijk de maïskolven met kruidenboter en draai ze regelmatig om.
Wikkel de aardappelen in folie en leg ze tussen de kolen.
Een marinade met veel suiker wordt snel zwart.
Gegrilde perziken met yoghurt zijn een makkelijk toetje.
Laat salades met mayonaise niet in de zon staan.
Maak het rooster schoon terwijl het nog warm is.
Boterkoekjes
Wrijf de koude boter met je vingertoppen door de bloem.
Werk snel, want het deeg mag niet warm worden.
Wikkel het deeg in vershoudfolie en leg het een uur in de koelkast.
Rol het uit tot een dikte van 0,5 centimeter.
Steek met een glas rondjes uit en leg ze op de bakplaat.
Laat genoeg ruimte tussen de koekjes, want ze lopen uit.
Druk een amandel in het midden van elk koekje.
Draai de bakplaat halverwege de baktijd om.
In een gesloten trommel blijven ze twee weken knapperig.
Met dit recept maak je ongeveer 30 koekjes.
Kan ik de boter vervangen door olie?
In een cake lukt dat vaak, maar in koekjes niet.
Wat is het verschil tussen bakpoeder en gist?
Bakpoeder werkt meteen, terwijl gist tijd en warmte nodig heeft.
Zelfrijzend bakmeel bevat al bakpoeder.
Klop de zachte boter en de suiker vijf minuten tot het mengsel licht en luchtig is.
Voeg het volgende ei pas toe als het vorige helemaal is opgenomen.
Schep de blauwe bessen door wat bloem, zodat ze niet naar de bodem zakken.
Vul de muffinvormpjes voor twee derde.
Zet de temperatuur in een heteluchtoven 20 graden lager.
Roer de poedersuiker en het citroensap tot een dik glazuur.
Versier de taart pas als hij helemaal koud is.
Snijd de taart horizontaal doormidden en besmeer de onderste helft met jam.
Slagroom wordt sneller stijf als de kom ook koud is.
Stop op tijd, anders krijg je boter.
Brownies moeten vanbinnen nog een beetje vochtig zijn.
Verkruimel de koekjes en meng de kruimels met 80 gram gesmolten boter.
Druk het mengsel stevig op de bodem van een springvorm van 24 centimeter.
Ga met een mes langs de rand voordat je de vorm opent.
Hartige taart met prei en kaas
Laat de plakjes bladerdeeg op het aanrecht ontdooien.
Bekleed de vorm met het deeg en snijd af wat over de rand hangt.
Klop vier eieren los met 200 ml room en een snufje nootmuskaat.
Laat de vulling eerst afkoelen, anders smelt de boter in het deeg.
Waarom blijft de bodem van mijn quiche nat?
Bak de bodem vijftien minuten voor en knijp het vocht uit de groenten.
Een lepel paneermeel onder de vulling helpt ook.
De taart is het lekkerst als hij lauw is.
Geef er een groene salade bij.
Koken met een klein budget
Plan je maaltijden voor de hele week en doe maar één keer boodschappen.
De goedkoopste producten staan meestal op de onderste plank.
Voorgesneden groenten zijn handig, maar ze zijn duurder en blijven minder lang goed.
Een hele kip kost vaak minder dan vier losse filets.
Een aanbieding is alleen goedkoop als je ook echt alles opeet.
Kook een dubbele portie en vries de helft in.
Op vrijdag maken we soep van alle groenten die over zijn.
Gedroogde bonen kosten bijna niets, maar je moet wel vooruitdenken.
Mit einem Deckel auf dem Topf kocht Wasser schneller, und das spart Energie.
Kan ik yoghurt nog eten als de datum verstreken is?
Vaak wel. Kijk, ruik en proef voordat je iets weggooit.
Dat geldt niet voor vers vlees en verse vis.
Brood met schimmel erop moet in de vuilnisbak.
Vries restjes wijn in een ijsblokjesvorm in en gebruik ze later in een saus.
Pompoensoep met gember
Snijd de pompoen doormidden en schep de pitten er met een lepel uit.
De schil wordt zacht tijdens het koken, dus je kunt hem laten zitten.
Voeg net genoeg bouillon toe om de groenten te bedekken.
Het sap van een sinaasappel geeft de soep een frisse smaak.
Wees voorzichtig met hete soep in een blender en vul hem nooit helemaal.
Schep de soep in diepe borden en strooi de geroosterde pitten erover.
Een hele pompoen blijft in een koele kelder maanden goed.
Een aardappel maakt de soep romig zonder room.
Breek de vermicelli boven de pan en kook die de laatste vijf minuten mee.
Koude soep heeft meer zout nodig dan warme soep.
Mijn gerecht smaakt flauw, hoewel ik het recept precies heb gevolgd.
Wat er vaak ontbreekt, is geen zout maar iets zuurs, zoals citroensap of azijn.
Je kunt altijd zout toevoegen, maar je kunt het er nooit meer uit halen.
Versgemalen peper heeft veel meer geur.
Plet de knoflook met de platte kant van je mes.
Laat de knoflook niet bruin worden, want dan smaakt hij bitter.
Sjalotten zijn milder dan gewone uien.
Als je een hele bol knoflook veertig minuten in folie roostert, worden de teentjes zo zacht dat je ze als boter op brood kunt smeren.
Verse pasta
Gebruik één ei per 100 gram bloem.
Het deeg voelt eerst droog aan, maar het wordt soepel tijdens het kneden.
Rol het zo dun uit dat je je hand erdoorheen kunt zien.
Bestuif de vellen met bloem, rol ze losjes op en snijd ze in linten.
Leg kleine hoopjes vulling op het deeg, met vier centimeter ertussen.
Maak de randen vochtig met water en druk ze goed op elkaar.
De ravioli zijn gaar als ze boven komen drijven.
Smelt de boter en bak de salieblaadjes er knapperig in.
Spoel de pasta niet af, want de saus hecht zich aan het zetmeel.
Roer de eieren en de kaas van het vuur af door de hete spaghetti.
In een echte carbonara zit geen room.
De ansjovis smelt in de olie en je proeft hem daarna nauwelijks.
Spoel de kappertjes af en hak ze grof.
Bak de kerstomaatjes tot ze openbarsten.
Meng de macaroni met de kaassaus en doe alles in een ovenschaal.
Er zitten klontjes in mijn witte saus. Wat nu?
Klop stevig met een garde of giet de saus door een zeef.
Laat de bloem twee minuten garen, anders proef je die in de saus.
Jonge kaas smelt beter, maar oude kaas heeft meer smaak.
De saus wordt dikker als hij afkoelt.
Hapjes voor een feestje
Reken op vijf of zes hapjes per gast.
Halveer de gekookte eieren en prak de dooiers met mayonaise en kerriepoeder.
Fill the dates with goat's cheese and wrap a slice of bacon around them.
Snijd het bladerdeeg in repen, bestrooi ze met kaas en draai ze op.
Pureer de kikkererwten met sesampasta, knoflook en citroensap.
Een paar lepels ijskoud water maken de hummus luchtiger.
Serveer de dip met reepjes wortel, komkommer en paprika.
Rasp de komkommer en knijp er zoveel mogelijk vocht uit.
Haal de kaas een uur voordat de gasten komen uit de koelkast.
Vraag van tevoren of iemand een allergie heeft.
Dit recept bevat geen noten, eieren of melk.
Lees het etiket goed, want sojasaus bevat meestal tarwe.
Kan ik deze cake met glutenvrij meel bakken?
Ja, maar voeg een extra ei toe, zodat hij minder kruimelt.
Havermelk werkt goed in pannenkoeken en in pap.
Het voorgerecht en het toetje kun je een dag van tevoren maken.
Verwarm de borden in de oven op 60 graden.
Dek de tafel voordat je aan het hoofdgerecht begint.
Voor acht personen verdubbel je de hoeveelheden, maar niet de kooktijd.
Zet de pannen op tafel en laat iedereen zelf opscheppen.
Iets te drinken
Giet kokend water over een paar plakjes gember en een takje munt.
Laat de thee vijf minuten trekken.
Los voor limonade 150 gram suiker op in het sap van zes citroenen.
Vul de kan aan met koud water en ijsblokjes.
Je krijgt meer sap uit een limoen als je hem eerst over het aanrecht rolt.
Roer de cacao en de suiker met een scheutje melk tot een papje.
Verwarm de wijn met kruidnagels, kaneel en sinaasappelschil, maar laat hem niet koken.
Een kopje sterke koffie verdiept de smaak van chocoladetaart.
Doop de lange vingers heel kort in de koude koffie.
Bestuif de bovenkant vlak voor het serveren met cacao.
De vriezer goed gebruiken
Stel de vriezer in op 18 graden onder nul.
Platte zakken nemen minder ruimte in en ontdooien sneller.
Druk zoveel mogelijk lucht uit de zak.
Vries bessen eerst in op een bakplaat, zodat ze niet aan elkaar plakken.
Sla en komkommer zijn niet geschikt voor de vriezer.
Blancheer de bonen twee minuten voordat je ze invriest.
Mag ik ontdooid vlees opnieuw invriezen?
Je kunt het beter eerst bereiden en daarna het gerecht invriezen.
Warm restjes niet vaker dan één keer op.
Roer halverwege, want een magnetron verwarmt niet gelijkmatig.
Het eten moet ook in het midden gloeiend heet zijn.
Pizza wordt weer knapperig in een droge koekenpan.
Laat gekookt eten niet langer dan twee uur buiten de koelkast staan.
Een grote pan soep koelt sneller af in een gootsteen met koud water.
Maak de koelkast één keer per maand schoon en gooi dan meteen alle oude potjes en flessen weg.
Bewaar champignons in een papieren zak.
Appels laten ander fruit sneller rijpen.
Een halve ui blijft een paar dagen goed in een gesloten bakje.
Citroensap voorkomt dat gesneden appels bruin worden.
Zomerse salades
Snijd de watermeloen in blokjes en meng die met feta en munt.
Schik de plakjes tomaat en mozzarella op een groot bord.
Voor zo'n eenvoudig gerecht heb je de beste olijfolie nodig die je hebt.
Doe alle ingrediënten voor de dressing in een potje en schud goed.
Giet de dressing over de aardappelen terwijl ze nog warm zijn.
Schaaf de venkel zo dun mogelijk en bewaar het groen als garnering.
Schil de sinaasappel dik en vang het sap op in een kom.
Kneed de witte kool met een theelepel zout tot hij zacht wordt.
Radijsjes zorgen voor kleur en een peperige smaak.
Met linzen of witte bonen wordt de salade een complete maaltijd.
Neem de dressing apart mee, dan blijft de sla knapperig.
Schep de blokjes brood om met olie en bak ze 10 minuten in de oven.
Welke azijn moet ik kopen?
Wittewijnazijn is mild en past bij bijna alles.
Zonnebloemolie heeft een neutrale smaak en kan erg heet worden.
Chili met bonen en maïs
Bak de ui en de paprika vijf minuten en voeg dan de specerijen toe.
Spoel de bonen uit blik af in een vergiet.
Een stukje pure chocolade geeft de saus een vollere smaak.
Begin met een halve chilipeper, want de ene is veel pittiger dan de andere.
Verwarm de tortilla's kort en houd ze zacht onder een theedoek.
Schep wat vulling in het midden en rol ze strak op.
Zet schaaltjes met zure room, geraspte kaas en avocado op tafel.
Niet iedereen houdt van koriander, dus serveer die apart.
Maak vier kuiltjes in de saus en breek in elk kuiltje een ei.
Eet het direct uit de pan met veel brood.
Waarom zijn mijn bonen na twee uur koken nog hard?
Ze zijn misschien te oud, of je hebt de tomaten te vroeg toegevoegd.
Rauwe kidneybonen zijn giftig en moeten minstens tien minuten flink koken.
In een snelkookpan zijn ze in een half uur klaar.
Als ik laat thuiskom en geen zin heb om te koken, kook ik wat spaghetti en meng ik die met knoflook, olijfolie en de kaas die nog in de koelkast ligt.
Dat is alles.
Winterse gerechten
Kook gelijke hoeveelheden aardappelen, wortels en uien in één pan.
Giet de groenten af en laat ze even droogstomen.
De rauwe andijvie gaat pas na het stampen door de aardappelen.
Roer het gebakken spek erdoor, samen met het vet uit de pan.
Verwarm de rookworst in heet water dat niet kookt.
Vind je de zuurkool te zuur? Spoel hem dan kort af.
Boerenkool smaakt zoeter na de eerste vorst.
Verwijder de taaie stelen en snijd de bladeren in fijne reepjes.
Bedek het gehakt met een dikke laag aardappelpuree.
Trek er met een vork strepen in en leg er een paar klontjes boter op.
Je kunt deze ovenschotel 's ochtends voorbereiden en 's avonds bakken.
Als de schaal uit de koelkast komt, heeft hij tien minuten langer nodig.
Zet een hete glazen schaal nooit op een koud, nat aanrecht.
Pastinaken lijken op witte wortels en smaken een beetje naar anijs.
Snijd alle stukken even groot, zodat ze tegelijk gaar zijn.
Gebruik twee bakplaten als de groenten niet naast elkaar passen.
Sprenkel de laatste vijf minuten wat honing over de wortels.
Wrijf de hele bloemkool in met olie, komijn en zout.
De bladeren van de bloemkool zijn ook eetbaar.
Klop de slagroom met de vanillesuiker en schep hem op de taart.
Rijstebrij met kaneel
Spoel de pan eerst om met koud water, dan brandt de melk minder snel aan.
Kook 150 gram rijst 45 minuten in een liter volle melk.
Serveer hem met bruine suiker en een klontje boter.
Laat de yoghurt een nacht uitlekken in een schone doek.
Wat overblijft is dik, romig en heerlijk met rood fruit.
Vul de appels met rozijnen, noten en een beetje suiker.
Strooi de kruimels over het fruit, maar druk ze niet aan.
De crumble is klaar als het sap langs de randen borrelt.
Buiten het seizoen kun je bramen uit de diepvries gebruiken.
Je hoeft ze niet eerst te ontdooien.
Kan ik ijs maken zonder machine?
Zet het mengsel in de vriezer en roer het elk half uur door met een vork.
Bevroren bananen veranderen in de keukenmachine in zacht ijs.
Voeg de suiker lepel voor lepel aan de eiwitten toe en klop tot het schuim glanst.
Droog de schuimpjes 1,5 uur in een oven van 100 graden.
Laat ze in de oven afkoelen met de deur op een kier.
Gelei stijft niet op met verse ananas of kiwi.
Dompel de vorm even in heet water en stort de pudding op een bord.
Witte chocolade verbrandt sneller dan pure chocolade.
Zelfs één druppel water kan gesmolten chocolade korrelig maken.
Leren snijden
Buig je vingers naar binnen en houd de punt van het mes op de plank.
Halveer de ui, pel hem en leg hem met de platte kant naar beneden.
Laat het wortelkontje zitten, zodat de lagen bij elkaar blijven.
Snelheid komt vanzelf, dus haast je niet.
Een broodmes snijdt ook rijpe tomaten goed.
Hoe vaak moet ik mijn messen slijpen?
Als je elke dag kookt, is twee of drie keer per jaar genoeg.
Een glazen snijplank maakt elk mes bot.
Probeer nooit een vallend mes op te vangen.
Vlees is makkelijker dun te snijden als het half bevroren is.
Met een dunschiller kun je lange linten van wortel of courgette maken.
Stapel de blaadjes, rol ze op en snijd ze in dunne reepjes.
Snijd de mango langs beide kanten van de pit.
Tik de pitjes met een houten lepel uit de granaatappel.
Kipcurry met spinazie
Rooster de hele specerijen in een droge pan en maal ze daarna fijn.
Pureer de ui, de knoflook en de gember tot een gladde pasta.
Bak de kip in twee porties bruin en zet die apart op een bord.
Doe de kip terug in de pan en giet er 400 ml kokosmelk bij.
Kneus het citroengras en laat het meekoken.
Voeg de spinazie handje voor handje toe en laat hem slinken.
Proef en voeg zo nodig meer limoensap of vissaus toe.
Kurkuma laat gele vlekken achter op je kleren en op het werkblad.
Water helpt niet tegen een brandende mond, maar melk wel.
Meng voor platbrood 200 gram yoghurt met dezelfde hoeveelheid bloem.
Bak de broden een voor een tot er bellen en bruine plekjes verschijnen.
Saffraan is duur, maar je hebt maar een paar draadjes nodig.
Verdeel de rijst over de pan en roer daarna niet meer.
Het korstje op de bodem is het lekkerste deel.
Vragen van lezers
Ik heb geen oven. Kan ik dit gerecht ook in een pan maken?
Dat gaat prima, als je het vuur laag houdt en een goed passend deksel gebruikt.
Maakt het uit of ik gezouten of ongezouten boter gebruik?
Om te bakken gebruik ik liever ongezouten boter, want dan bepaal ik zelf hoeveel zout erin gaat.
Hoe groot moeten de eieren zijn?
In alle recepten gebruik ik middelgrote eieren van ongeveer 60 gram.
Ik ben vergeten de boter uit de koelkast te halen.
Rasp hem grof, dan is hij binnen een paar minuten zacht.
Waar kan ik karnemelk kopen, en is er een alternatief?
Elke supermarkt verkoopt het, maar melk met een lepel citroensap werkt ook.
Waarom brandt mijn rijst altijd aan?
Het vuur staat te hoog of de bodem van je pan is te dun.
Moet ik de oven echt voorverwarmen?
Voor brood en cake wel, maar voor een stoofpot is het niet belangrijk.
Wat betekent sudderen eigenlijk?
Het vocht blijft net tegen de kook aan en je ziet alleen af en toe een klein belletje.
Hoeveel is een snufje zout?
Het is wat je tussen je duim en je wijsvinger kunt houden.
Moet ik kip wassen voor het bereiden?
Nee, want de spetters verspreiden bacteriën door de hele keuken.
Waarom zit er een groene rand om de dooier?
Het ei heeft te lang gekookt, maar je kunt het gerust eten.
Mijn vorm is kleiner dan die in het recept.
Dan wordt de cake hoger en moet hij wat langer in de oven blijven.
Hoe krijg ik de geur van knoflook van mijn handen?
Wrijf ze in met citroen en spoel ze af met koud water.
Kan het beslag een nacht in de koelkast staan?
Pannenkoekenbeslag wel, maar cakebeslag moet meteen de oven in.
Is de witte waas op mijn chocolade schimmel?
Nee, dat is vet dat naar de oppervlakte is gekomen doordat de chocolade te warm is geworden.
Bedankt voor het recept, het is heel goed gelukt!
De volgende keer gebruik ik iets meer knoflook.
Beginnen met zuurdesem
Meng 50 gram roggemeel met 50 gram water en laat de pot op een warme plek staan.
Gooi elke dag de helft weg en voed de rest met vers meel en water.
Na ongeveer een week zit het mengsel vol belletjes en ruikt het aangenaam zuur.
Als je niet vaak bakt, bewaar je de pot in de koelkast en voed je hem één keer per week.
Nat deeg is moeilijker te kneden, maar het geeft een luchtiger brood met grotere gaten.
Voeg niet meteen extra bloem toe als het deeg plakt.
Vouw het deeg elk half uur een paar keer dubbel.
Druk zachtjes met je vinger in het deeg. Als het kuiltje langzaam terugveert, kan het brood de oven in.
Bak het brood in een gietijzeren pan en haal het deksel er na 25 minuten af.
Een donkere korst heeft meer smaak dan een bleke korst.
Bewaar het brood met de gesneden kant naar beneden op een houten plank.
Een hard stokbrood wordt weer vers als je het natmaakt en vijf minuten in een hete oven legt.
Krentenbollen
Week de krenten en de rozijnen een kwartier in warm water en dep ze droog.
Kneed het fruit pas aan het eind door het deeg, zodat het heel blijft.
Deeg met veel boter en suiker heeft meer tijd nodig om te rijzen.
Laat de bollen een tweede keer rijzen op de bakplaat, tot ze twee keer zo groot zijn.
Bestrijk ze met losgeklopt ei voor een glanzende korst.
Rol het deeg voor kaneelbroodjes uit tot een rechthoek van 30 bij 40 centimeter.
Smeer de zachte boter erover, rol het op en snijd de rol in tien plakken.
Ze zijn het lekkerst op de dag dat ze gebakken zijn.
Verhit het wafelijzer en vet het licht in met een kwastje.
Stapel de wafels niet op, want door de stoom worden ze slap.
Laat het beslag met twee lepels in de hete olie glijden.
Als de olie niet heet genoeg is, zuigen de oliebollen vet op en worden ze zwaar.
Giet de afgekoelde olie door een trechter terug in de fles.
Koken voor één persoon
Koop losse groenten, zodat je niet met een halve zak blijft zitten.
Verdeel een groot pak kip in porties zodra je thuiskomt.
Gebruik de helft van de bloemkool vandaag in een curry en de rest morgen in een soep.
Een gepofte aardappel met zure room en een salade is een prima avondmaaltijd.
Prik een paar keer in de schil en leg de aardappel 8 minuten in de magnetron.
Besmeer de buitenkant van het brood met boter en leg de kaas tussen de sneetjes.
Bak de tosti op laag vuur, zodat de kaas smelt voordat het brood verbrandt.
Meng een blikje tonijn met mayonaise, rode ui en fijngehakte augurken.
Een gebakken ei maakt van bijna elk restje een maaltijd.
Laat het deeg een nacht in de koelkast rusten en rol het de volgende ochtend uit.
Op zondag kook ik een grote pan saus, die ik door de week met pasta, met rijst of met brood eet.
Dek de tafel, ook als je alleen eet.
Risotto met paddenstoelen
Fruit de sjalot zachtjes in de boter, zonder hem te laten kleuren.
Voeg de rijst toe en roer tot alle korrels glanzen.
Giet er een soeplepel bouillon bij en wacht tot de rijst het vocht heeft opgenomen.
Bak intussen de paddenstoelen in een andere pan op hoog vuur met wat tijm.
De rijst moet vanbuiten zacht zijn en vanbinnen nog een beetje beet hebben.
Is de bouillon op? Ga dan gewoon verder met heet water.
Risotto kan niet wachten, dus roep iedereen op tijd aan tafel.
Rol balletjes van de koude restjes, stop er een stukje mozzarella in en frituur ze.
Pluk nooit wilde paddenstoelen als je niet precies weet wat het zijn.
Parelgort is een lekker alternatief voor rijst, al moet het langer koken.
Giet de polenta al roerend in het kokende water.
Spoel quinoa goed af, anders smaakt het bitter.
Kook de bulgur in bouillon in plaats van water voor meer smaak.
Kruiden uit eigen tuin
Pluk kruiden in de ochtend, voordat de zon te heet wordt.
Hang bosjes tijm en oregano ondersteboven te drogen.
Harde kruiden zoals rozemarijn kunnen lang meekoken, maar zachte kruiden zoals basilicum verliezen hun smaak in de pan.
Eén theelepel gedroogde oregano vervangt een eetlepel verse.
Prak 125 gram zachte boter met knoflook, peterselie en een snufje zout.
Vorm een rol van de kruidenboter en snijd er een plakje af wanneer je er een nodig hebt.
Dragon heeft een sterke smaak, dus gebruik het met mate.
Bind de kruiden samen met keukentouw, dan kun je ze later gemakkelijk uit de pan halen.
Zet een bosje peterselie in een glas water, net als bloemen.
Met meer kruiden en specerijen heb je minder zout nodig.
Strooi specerijen niet uit het potje boven een dampende pan, want door het vocht gaan ze klonteren.
Braadstuk voor de zondag
Snijd het vet van het varkensvlees kruislings in en wrijf er grof zout in.
Leg het vlees op een bedje van uien en wortels in een braadslee.
Braad het 20 minuten op 230 graden en verlaag de temperatuur daarna naar 160 graden.
Steek de thermometer in het dikste deel, zonder het bot te raken.
Terwijl het vlees rust, stijgt de temperatuur vanbinnen nog een paar graden.
Als je het te vroeg aansnijdt, loopt al het sap op de plank.
Schep het vet van de jus en bind de rest met een beetje bloem.
Maak kleine sneetjes in de lamsbout en duw er plakjes knoflook in.
Leg de eendenborst in een koude pan, zodat het vet langzaam smelt. Zet het vuur na tien minuten hoger en draai het vlees om.
Aardappelen die je in eendenvet bakt, worden heerlijk knapperig.
Een bevroren kalkoen heeft minstens twee dagen nodig om in de koelkast te ontdooien.
Bestel het vlees een week voor Kerstmis bij de slager.
Kook de cranberry's met suiker en sinaasappelsap tot de bessen knappen.
Trek het malse vlees met twee vorken uit elkaar en meng het met de saus.
Dunne plakjes koude rosbief zijn heerlijk met mosterd op bruin brood.
Bakken met kinderen
Kies een eenvoudig recept en accepteer dat de keuken niet schoon blijft.
Kleine kinderen kunnen roeren en kneden, terwijl oudere kinderen de ingrediënten kunnen afwegen.
Breek de eieren eerst in een kopje, zodat er geen stukjes schaal in het beslag komen.
Laat ze geen rauw deeg eten.
Geef elk kind een bal deeg en laat ze hun eigen pizza beleggen.
Een paar druppels bietensap maken het glazuur roze.
Geen spuitzak in huis? Knip een hoekje van een diepvrieszak.
Doop de aardbeien in gesmolten chocolade en laat ze hard worden op bakpapier.
Bedek de bodem van de pan met maïs, doe het deksel erop en wacht tot het poffen stopt.
Snijd druiven en kerstomaatjes voor peuters in de lengte in vieren.
Geef geen honing aan baby's jonger dan een jaar.
Schep een portie voor de kinderen uit de pan voordat je de chilipeper en het zout toevoegt.
Wie kookt, hoeft niet af te wassen.
Courgettekoekjes met feta
Rasp twee courgettes grof, bestrooi ze met zout en laat ze een kwartier in een vergiet staan.
Wring ze uit in een schone theedoek, want hoe droger ze zijn, hoe knapperiger de koekjes worden.
Roer het ei, de bloem, de feta en de dille erdoor.
Schep hoopjes beslag in de koekenpan en druk ze een beetje plat.
Houd de eerste warm in de oven terwijl je de rest bakt.
Een saus van yoghurt, knoflook en munt past er goed bij.
Hetzelfde recept werkt ook met wortel, maïs of geraspte aardappel.
Kleine courgettes hebben meer smaak en bevatten minder water dan grote.
Leg de paprika's onder de grill tot het vel overal zwart is.
Laat ze afkoelen in een afgedekte kom en trek daarna het vel eraf.
Bak voor ratatouille elke groente apart en voeg alles pas aan het eind samen.
Als de tomaten erg zuur zijn, helpt een halve theelepel suiker.
Laat de saus zonder deksel inkoken tot ongeveer de helft over is.
Gebruik de olie uit het potje zongedroogde tomaten voor de dressing.
Een kilo tuinbonen levert na het doppen maar 300 gram op.
Jonge doperwten zijn zo zoet dat je ze rauw kunt eten.
Een artisjok is gaar als je gemakkelijk een blaadje kunt lostrekken.
Snijd het loof van de wortels voordat je ze bewaart, want de bladeren trekken vocht uit de wortel.
Maak pesto van de blaadjes van de radijsjes.
Verzamel schone schillen en stelen in een zak in de vriezer en trek er groentebouillon van zodra de zak vol is.
Zo gooi je bijna niets weg.
Vissoep met venkel
Vraag de visboer om de vis schoon te maken en je de koppen en de graten mee te geven.
Visbouillon mag niet langer dan 30 minuten trekken, anders wordt hij bitter.
Bak de venkel, de prei en de knoflook in olijfolie tot ze zacht maar niet bruin zijn.
Kies stevige witte vis die niet uit elkaar valt in de soep.
Leg de stukken vis in de hete soep en zet het vuur na drie minuten uit.
Vis uit de diepvries is vaak verser dan je denkt, omdat hij op zee wordt ingevroren.
Leg elke filet met wat groenten op een vel bakpapier en vouw het dicht tot een pakketje.
Pas op voor de hete stoom als je de pakketjes openmaakt.
Bestuif de schol met bloem en schud het teveel eraf.
Laat de boter lichtbruin worden, voeg de kappertjes toe en giet hem over de vis.
Koud bier maakt het beslag voor gebakken vis extra luchtig.
Meng de overgebleven zalm met aardappelpuree en vorm er platte koekjes van.
Inktvis moet heel kort of juist heel lang garen.
Haring met bieten, appel en aardappel vormt een klassieke salade.
Neem een koeltas mee als je op een warme dag vis koopt.
Kun je de huid van zalm eten?
Ja, als de schubben verwijderd zijn en de huid knapperig is gebakken.
Worteltaart met roomkaas
Klop 3 eieren met 175 gram bruine suiker en 150 ml zonnebloemolie.
Zeef de bloem, het bakpoeder en de kaneel boven de kom.
Spatel de geraspte wortel en de gehakte walnoten erdoor.
Verdeel het beslag over twee ronde vormen en tik ze een paar keer op het aanrecht.
Bak de taarten 55 minuten op 175 graden.
Dankzij de olie blijft deze taart dagenlang smeuïg.
Houd het mes even onder de hete kraan om nette punten te snijden.
Waarom scheurt de bovenkant van mijn cheesecake?
Hij is te heet gebakken of te snel afgekoeld, maar onder een laag fruit ziet niemand het.
Mijn cake wil niet uit de vorm komen.
Wacht een kwartier, maak de randen los en probeer het opnieuw.
Een mislukte cake smaakt nog steeds goed in een glas met vla, fruit en slagroom.
Maal de amandelen met de suiker en kneed er een ei en wat citroenrasp door.
Amandelspijs wordt lekkerder als het een paar dagen in de koelkast kan rusten.
Snijd de rest van het deeg in repen en leg die kruislings over de appels.
Verwarm twee eetlepels abrikozenjam en bestrijk de taart ermee.
Als het deeg scheurt, druk je het gewoon met je vingers weer aan elkaar.
Bedek de bodem met bakpapier en vul de vorm met gedroogde bonen.
Die bonen kun je niet meer eten, maar je kunt ze wel steeds opnieuw gebruiken bij het bakken.
Leg een bord op de pan en draai het geheel in één beweging om.
In de supermarkt
Vergelijk de prijs per kilo en niet de prijs per verpakking.
Kant-en-klare sauzen bevatten vaak veel zout en suiker.
Open de doos en controleer of er geen eieren kapot zijn.
Pak de diepvriesproducten als laatste, zodat ze onderweg niet ontdooien.
Laat blikken met diepe deuken in het schap staan.
Kromme komkommers smaken net zo goed als rechte.
Bruin brood is niet altijd volkorenbrood.
Koop biologische citroenen als je de schil wilt gebruiken.
Peren rijpen thuis verder, maar aardbeien en kersen niet.
Een goede bol knoflook is hard en heeft geen groene uitlopers.
Leg zware dingen onder in de tas en de tomaten bovenop.
Een stuk kaas dat je zelf raspt, smelt beter dan geraspte kaas uit een zakje.
De melk, de boter en de eieren zijn op.
Hang een lijstje op de koelkast en schrijf op wat bijna op is.
Noedelsoep met ei
Laat de kippenbouillon twintig minuten trekken met gember, knoflook en steranijs.
Kook de noedels in een aparte pan, anders wordt de bouillon troebel.
Kook de eieren 6,5 minuut en leg ze meteen in koud water.
Heel verse eieren zijn moeilijker te pellen dan eieren van een week oud.
De stelen van paksoi hebben een minuut langer nodig dan de bladeren.
Roer de miso aan het eind door de soep en laat die niet meer koken.
Verdeel de noedels en de groenten over de kommen en giet de hete bouillon erover.
Giet kokend water over de taugé en laat die uitlekken.
Doop een vel rijstpapier in lauw water tot het net zacht is.
Gebruik niet te veel vulling, anders scheuren de loempia's als je ze oprolt.
Bekleed het stoommandje met een koolblad, zodat er niets blijft plakken.
Controleer af en toe of de pan niet droogkookt.
Sesamolie is bedoeld voor de smaak en niet om in te bakken.
Mix the warm rice with vinegar, sugar and salt and let it cool.
Gember blijft maanden goed in de vriezer en is bevroren makkelijk te raspen.
Als er iets misgaat
Is de soep aangebrand? Roer niet, maar giet hem voorzichtig in een schone pan.
Van groenten die te lang hebben gekookt, kun je nog een soep pureren.
Als de saus te dun is, laat je hem nog even op hoog vuur doorkoken.
Een te zoete saus knapt op van een paar druppels azijn.
Verdeel te natte rijst over een bakplaat en laat hem een tijdje in de oven drogen.
Als het vlees vanbuiten zwart en vanbinnen rauw is, stond het vuur te hoog.
Schraap de verbrande onderkant met een fijne rasp van de koekjes.
Harde bruine suiker wordt weer zacht als je een snee brood in de pot legt.
Schift het beslag als je de eieren toevoegt? Roer er dan een lepel bloem door.
Een deksel dat vastzit, komt onder de hete kraan vaak los.
Houd een verbrande vinger minstens tien minuten onder lauw stromend water.
Veeg gemorste olie meteen van de vloer.
Zet altijd een kookwekker, ook als je denkt dat je de oven niet zult vergeten.
Zelfs ervaren koks laten af en toe iets aanbranden.
Schrijf naast het recept wat je hebt veranderd, zodat je het de volgende keer nog weet.
Mosterdsoep met spekjes
Smelt 40 gram boter, bak de prei erin en strooi de bloem erover.
Voeg de bouillon in drie delen toe en roer de soep elke keer glad.
Grove mosterd geeft een mildere smaak dan gladde mosterd.
Omdat het spek en de bouillon al zout zijn, hoef je waarschijnlijk geen zout toe te voegen.
Als voorgerecht is dit genoeg voor zes personen, als hoofdgerecht voor drie.
Broccolisoep blijft heldergroen als je hem pureert zodra de groenten zacht zijn.
Verkruimel een beetje blauwe kaas boven elk bord.
Pureer de helft van de bonen en laat de andere helft heel.
Pasta in soep blijft vocht opnemen, dus voeg extra water toe als je de soep de volgende dag opwarmt.
Het vet stolt in de koelkast en is dan gemakkelijk van de bouillon te halen.
Pureer op een hete dag rijpe tomaten met komkommer, paprika en oud brood tot een koude soep.
Spoel de thermosfles eerst om met kokend water, dan blijft de soep uren warm.
Een picknick in het park
Kies gerechten die je zonder mes en vork kunt eten.
Een dikke omelet met aardappel en ui is koud net zo lekker als warm.
Leg een blaadje sla tussen het brood en de tomaat, dan blijft het brood droog.
Een bevroren fles water houdt het eten koel.
Wikkel het worstvlees in bladerdeeg en bak de broodjes tot ze goudbruin zijn.
Druk de havermout, de noten en de honing stevig in een vierkante vorm.
Snijd de repen pas als ze helemaal zijn afgekoeld, anders kruimelen ze.
Neem het fruit heel mee en snijd het ter plekke.
Wat eten we vanavond?
Leg worstjes, aardappelen en rode uien op één bakplaat en laat de oven het werk doen.
Schep alles na twintig minuten om, zodat het gelijkmatig bruin wordt.
Zet eerst het water voor de pasta op en snijd de groenten terwijl je wacht.
Een waterkoker is sneller dan een pan op het fornuis.
Kook de broccoli de laatste vier minuten met de pasta mee, dat scheelt een pan.
Roer de roomkaas door de spinazie en voeg de reepjes gerookte zalm toe.
Sla de kipfilet plat tussen twee vellen bakpapier, zodat hij sneller gaar is.
Snijd een opening in het vlees, vul die met pesto en steek hem dicht met een prikker.
Bak de karbonades vijf minuten per kant en houd ze warm onder folie.
Bak in dezelfde pan de partjes appel met een takje salie.
Druk een kuiltje in het midden van elke hamburger, zodat hij tijdens het bakken plat blijft.
Snijd de broodjes open en rooster ze kort aan de binnenkant.
Lay a slice of cheese on the meat and put the lid on the pan for a minute.
Je kunt de helft van het gehakt door linzen vervangen zonder dat iemand het merkt.
Wij eten drie dagen per week geen vlees, en we missen het niet.
Bak de gnocchi in boter in plaats van ze te koken.
Gebruik zo min mogelijk bloem, want te veel bloem maakt de gnocchi zwaar.
Falafel maak je van geweekte kikkererwten en niet van gekookte.
Vul het warme platbrood met sla, tomaat en een flinke lepel knoflooksaus.
Fruit in de herfst
Bewaar appels in één laag en controleer elke week of er een rotte tussen zit.
Snijd een kruis in elke kastanje, anders ontploffen ze in de oven.
Pel ze terwijl ze nog warm zijn, want later gaat dat veel moeilijker.
Wrijf de velletjes met een theedoek van de geroosterde hazelnoten.
Giet de linzen af en meng ze met de gebakken ui en een lepel mosterd.
Droog dunne schijfjes appel drie uur in een oven van 80 graden.
Kook voor chutney de pruimen met ui, azijn, suiker en gember tot het mengsel dik en donker is.
Laat de potten een maand dicht, zodat de smaak milder wordt.
Plak op elke pot een etiket met de inhoud en de datum.
Peer, blauwe kaas en walnoten zijn een klassieke combinatie.
Schik de gehalveerde abrikozen in een schaal en bestrooi ze met suiker en amandelen.
Fruit dat te rijp is voor de fruitschaal, is nog prima voor een smoothie of een saus.
Zelf kaas en yoghurt maken
Verwarm 2 liter volle melk tot 85 graden en roer het citroensap erdoor.
Binnen een paar minuten begint de melk te schiften, en dit keer is dat precies de bedoeling.
Bekleed een zeef met een schone doek en giet het mengsel erin.
Hoe langer je de kaas laat uitlekken, hoe steviger hij wordt.
Gebruik het vocht dat overblijft in plaats van water in brooddeeg.
Roer voor yoghurt twee lepels yoghurt door lauwe melk en houd die acht uur warm.
Met magere melk lukt het minder goed.
Wrijf de binnenkant van de fonduepan in met knoflook en verwarm de wijn erin.
Voeg de geraspte kaas in kleine porties toe en blijf roeren. Snijd intussen het stokbrood in blokjes en zet het op tafel.
Reken op 200 gram kaas per persoon.
Rasp uitgedroogde stukjes kaas en bewaar ze in de vriezer voor een ovenschotel.
Kroketten van een restje stoofvlees
Maak een heel dikke saus van boter, bloem en bouillon en roer het fijngesneden vlees erdoor.
Strijk het mengsel uit op een platte schaal en laat het een nacht opstijven in de koelkast.
Rol de kroketten twee keer door het ei en het paneermeel, zodat er geen gaatjes in de korst zitten.
Gebruik één hand voor de natte ingrediënten en de andere hand voor de droge.
Frituur er niet meer dan drie tegelijk, want anders koelt de olie te veel af.
Hoe weet ik zonder thermometer of de olie heet genoeg is?
Laat er een blokje brood in vallen. Als het binnen 40 seconden goudbruin is, kun je beginnen.
Laat een pan met hete olie nooit onbeheerd achter.
De vulling blijft lang heet, dus wacht even voordat je een hap neemt.
Sauzen om op voorraad te hebben
Maak ketchup van tomatenpuree, azijn, bruine suiker en een snufje gemalen kruidnagel.
Maal de rode chilipepers met zout en bak de pasta in een beetje olie.
Een dressing zonder verse kruiden blijft een week goed in een gesloten potje.
Olijfolie wordt troebel in de koelkast, maar dat verdwijnt bij kamertemperatuur.
Klop de dooiers met een lepel water op laag vuur tot ze dik en schuimig zijn.
Giet de gesmolten boter er heel langzaam bij en breng de saus op smaak met citroen.
Deze saus kun je niet opwarmen, dus maak hem op het laatste moment.
Plet de peperkorrels in een vijzel en laat ze vijf minuten in de room sudderen.
De saus is dik genoeg als hij aan de achterkant van een lepel blijft hangen.
Breng de room aan de kook, giet hem over de gehakte chocolade en wacht een minuut voordat je roert.
Leg vershoudfolie direct op de vla, zodat er geen vel op komt.
Schep saus altijd met een schone lepel uit de pot.
Een opgeruimde keuken
Bewaar de spullen die je elke dag gebruikt dicht bij het fornuis.
Zet een kom voor de schillen naast je snijplank.
Spoel kommen met deeg of ei af met koud water, want door heet water gaat alles plakken.
Laat de blender even draaien met warm water en een druppel afwasmiddel om hem schoon te maken.
Haal altijd de stekker van de staafmixer uit het stopcontact voordat je het mes aanraakt.
Schrob een houten plank met grof zout en een halve citroen en laat hem rechtop drogen.
Laat een hete pan afkoelen voordat je hem onder de kraan houdt, anders kan de bodem kromtrekken.
Vervang een koekenpan als de antiaanbaklaag beschadigd is.
Een vel bakpapier kun je meerdere keren gebruiken.
Ontkalk de waterkoker met azijn en spoel hem daarna goed om.
Stop de koelkast niet te vol, want de koude lucht moet kunnen circuleren.
De deur is de warmste plek in de koelkast, dus zet de melk daar niet neer.
Ontdooi de vriezer als er een dikke laag ijs in zit.
Loop twee keer per jaar de voorraadkast door en kook een week lang met wat je achterin vindt.
Nog een paar laatste vragen
Is zeezout gezonder dan gewoon keukenzout?
Nee, het verschil zit vooral in de grootte van de korrels en in de prijs.
Wanneer moet ik zout aan het kookwater toevoegen?
Dat maakt niet veel uit, zolang je het maar doet voordat de pasta de pan in gaat.
Verdampt alle alcohol tijdens het koken?
Niet helemaal, dus gebruik bouillon of appelsap als je zeker wilt zijn.
Is het beter om groenten te stomen dan om ze te koken?
Bij stomen blijven meer vitaminen behouden, maar kort koken in weinig water is ook prima.
Kan ik dit recept halveren als er drie eieren in gaan?
Klop twee eieren los, weeg ze en gebruik driekwart van het mengsel.
Waarom verbrandt de boter altijd in mijn pan?
Boter kan niet tegen hoog vuur, dus bak in olie en voeg de boter pas aan het eind toe.
Zijn bruine eieren beter dan witte eieren?
De kleur van de schaal zegt niets over de smaak.
Hoelang blijft rauw koekjesdeeg goed?
Het blijft 2 dagen goed in de koelkast en 3 maanden in de vriezer.
Waar in de oven moet de cake staan?
Zet hem op een rooster net onder het midden, zodat de bovenkant niet te snel bruin wordt.
Ik ben net overgestapt op inductie en nu kookt alles over.
Inductie reageert heel snel, dus kies een lagere stand dan je gewend bent.
Welk gerecht moet ik als eerste leren als ik nog nooit heb gekookt?
Begin met een eenvoudige groentesoep, want daarmee leer je snijden, bakken, proeven en kruiden, en er kan heel weinig misgaan.
Citroencake met maanzaad
Wrijf de rasp van twee citroenen door de suiker tot die sterk naar citroen ruikt.
Roer de yoghurt en twee eetlepels maanzaad door het beslag.
Kook intussen het sap met 75 gram suiker tot een dunne siroop.
Prik gaatjes in de warme cake en giet de siroop er langzaam over.
In folie verpakt blijft de cake vijf dagen goed buiten de koelkast.
Serveer een dikke plak bij een kopje thee.
Gevulde koolrolletjes
Kook acht grote koolbladeren twee minuten en snijd de dikke nerf eruit.
Meng het gehakt met de gekookte rijst, de ui en een theelepel paprikapoeder.
Leg de rolletjes met de naad naar beneden dicht tegen elkaar in de schaal, zodat ze niet opengaan.
Giet de tomatensaus erover en dek de schaal af met aluminiumfolie.
Verwijder het laatste kwartier de folie.
Snijd de rest van de kool fijn en roerbak die morgen met knoflook en sojasaus.
Lauwwarme linzensalade
Groene linzen houden hun vorm tijdens het koken en zijn daarom ideaal voor een salade.
Kook ze 25 minuten met een laurierblad en een halve ui.
Meng de warme linzen met de geroosterde wortels, de dressing en een flinke handvol peterselie.
Proef vlak voor het serveren nog een keer, want linzen nemen veel zout en azijn op.
Als je een gerecht drie of vier keer hebt gemaakt, kun je het recept wegleggen en op je eigen neus, ogen en smaak vertrouwen.
Veel kookplezier!
